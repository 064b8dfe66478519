"""Minimum error rate training (Och 2003): the weights under which the picks have the best BLEU."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Ints, compiled
from dubeditor.engines.phrase.decoder import Decoder, Sentence
from dubeditor.engines.phrase.model import Tuning
from dubeditor.engines.phrase.system import Feature, System
from dubeditor.engines.phrase.tokens import written
from dubeditor.evaluation.overlap import Bleu

ROUNDS = 5
_LIST = 60
# One run on a few hundred lines mostly fits their accidents. The mean of several on samples of
# the lines does not.
_SAMPLES = 12
_SWEEPS = 2
_REACH = 1.0  # how far one step may move a weight; the lists say nothing of what lies beyond
_ORDERS = 4


class Line(NamedTuple):
    text: str
    sentence: Sentence
    reference: str


class Lists(NamedTuple):
    """Every translation found so far, line after line."""

    starts: Ints  # (lines + 1,)
    features: Floats  # (translations, features)
    statistics: Floats  # (translations, BLEU's: two lengths, the matches, the n-grams written)


def tune(
    decoder: Decoder, system: System, lines: Sequence[Line], language: str, done: Callable[[], None]
) -> Tuning:
    used = np.array(list(system.first_weights))
    weights = np.zeros(len(Feature))
    weights[used] = list(system.first_weights.values())
    random, collector = np.random.default_rng(1), _Collector(lines, language)
    for _ in range(ROUNDS):
        decoder.weigh(weights)
        lists = collector.add(decoder)
        samples = random.exponential(size=(_SAMPLES, len(lines)))
        found = [_climb(lists, sample, weights, random.permutation(used)) for sample in samples]
        weights = np.mean([w / abs(w).sum() for w in found], 0) * abs(weights).sum()
        done()
    decoder.weigh(weights)
    named = {Feature(at).name.lower(): round(float(weights[at]), 4) for at in sorted(used)}
    return Tuning(named, *_calibrated(lists, weights))


class _Collector:
    def __init__(self, lines: Sequence[Line], language: str) -> None:
        self._lines, self._bleu = lines, Bleu([line.reference for line in lines], language)
        self._statistics: list[dict[str, list[int]]] = [{} for _ in lines]
        self._found: list[dict[bytes, tuple[Floats, list[int]]]] = [{} for _ in lines]

    def add(self, decoder: Decoder) -> Lists:
        for at, line in enumerate(self._lines):
            known, found = self._statistics[at], self._found[at]
            for tokens, _, features in decoder.translate(line.sentence, _LIST):
                if (key := features.tobytes()) not in found:
                    if (text := written(tokens, line.text)) not in known:
                        known[text] = self._bleu.line_statistics(at, text)
                    found[key] = features, known[text]
        vectors, statistics = zip(*(e for own in self._found for e in own.values()), strict=True)
        starts = np.cumsum([0, *map(len, self._found)])
        return Lists(starts, np.asfortranarray(vectors, float), np.array(statistics, float))


def _climb(lists: Lists, sample: Floats, weights: Floats, features: Ints) -> Floats:
    """Set one weight after another to its best. `sample` says how much each line counts."""
    weights, scores = weights.copy(), lists.features @ weights
    for feature in np.tile(features, _SWEEPS):
        slopes = lists.features[:, feature]
        step = best_step(lists.starts, scores, slopes, lists.statistics, sample)
        weights[feature] += step
        scores += step * slopes
    return weights


@compiled
def best_step(
    starts: Ints, scores: Floats, slopes: Floats, statistics: Floats, sample: Floats
) -> float:
    """Along a line through the weights a pick changes only at a few points, so all are tried."""
    totals = np.zeros(statistics.shape[1])
    turns = [(_REACH, 0, 0, 0)]  # where, in which line, from which pick to which
    for line in range(len(sample)):
        start, end = starts[line], starts[line + 1]
        pick, point = start + np.argmax(scores[start:end] - _REACH * slopes[start:end]), -_REACH
        totals += sample[line] * statistics[pick]
        while point < _REACH:
            point, following = _REACH, pick
            for other in range(start, end):  # the first to overtake it
                gain = slopes[other] - slopes[pick]
                if gain > 1e-6 and scores[pick] - scores[other] < point * gain:
                    point, following = (scores[pick] - scores[other]) / gain, other
            if following != pick:
                turns.append((point, line, pick, following))
            pick = following
    turns.sort()
    best, step, last = -1.0, 0.0, -_REACH
    for point, line, old, new in turns:
        middle = 0.0 if last < 0 < point else (last + point) / 2
        merit = _bleu(totals) - 1e-3 * abs(middle)  # of two as good, the nearer
        if point - last > 1e-5 and merit > best:
            best, step = merit, middle
        totals += sample[line] * (statistics[new] - statistics[old])
        last = point
    return step


@compiled
def _bleu(totals: Floats) -> float:
    """From 0 to 1, smoothed so that a set without a matching 4-gram still ranks."""
    log = min(0.0, 1 - totals[1] / max(totals[0], 1e-9))
    for order in range(2, 2 + _ORDERS):
        log += np.log((totals[order] + 0.1) / (totals[order + _ORDERS] + 0.1)) / _ORDERS
    return float(np.exp(log))


def _calibrated(lists: Lists, weights: Floats) -> tuple[float, float]:
    """How sharply scores have to fall for a list's best translation to be likeliest in it, and
    the log share of the picks' words that are right.
    """
    scores, firsts = lists.features @ weights, lists.starts[:-1]
    line = np.repeat(np.arange(len(firsts)), np.diff(lists.starts))
    scores -= np.maximum.reduceat(scores, firsts)[line]
    merit = np.array([_bleu(row) for row in lists.statistics])
    is_best = merit == np.maximum.reduceat(merit, firsts)[line]
    best_scores = np.maximum.reduceat(np.where(is_best, scores, -np.inf), firsts)

    def likelihood(sharpness: float) -> float:
        totals = np.add.reduceat(np.exp(sharpness * scores), firsts)
        return float((sharpness * best_scores - np.log(totals)).sum())

    picks = lists.statistics[scores == 0].sum(0)
    sharpness = max(np.geomspace(0.2, 5, 30).tolist(), key=likelihood)
    return round(sharpness, 3), round(float(np.log((picks[2] + 1) / (picks[2 + _ORDERS] + 2))), 3)
