"""The stack decoder (Koehn 2004). Stack n holds partial translations of n source words."""

from typing import NamedTuple

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Ints, Record, Records, compiled, mixed
from dubeditor.engines.phrase.extraction import APART, LONGEST, MONOTONE, SWAP
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.language_model import BEGINNING, advance
from dubeditor.engines.phrase.system import MODELS, Feature
from dubeditor.engines.phrase.text import END

MOST_WORDS = 62  # of a source, each a bit
NOTHING = -1

CHOICE = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("length", "i4"),
        ("kinds", "i4", (LONGEST, len(Factor))),
        ("spellings", "i8", LONGEST),  # hashes, which also tell unknown words apart
        ("syllables", "i4"),
        ("features", "f4", len(Feature)),
        ("lies", "f4", 6),
        ("score", "f4"),
        ("guess", "f4"),  # with what the language models make of it alone
    ],
    align=True,
)
HYPOTHESIS = np.dtype(
    [
        ("covered", "i8"),
        ("choice", "i4"),
        ("previous", "i4"),
        ("rival", "i4"),  # the next best that can go on in the same ways
        ("syllables", "i4"),
        ("states", "i4", len(MODELS)),
        ("features", "f4", Feature.PHRASE_FORWARD),  # those that this step adds to its choice's
        ("score", "f4"),
    ],
    align=True,
)

_FACTORS = tuple(int(factor) for factor, _ in MODELS.values())
_DISTORTION, _AFTER_LAST, _BEFORE_NEXT = range(Feature.DISTORTION, Feature.PHRASE_FORWARD)
_JUMP = 4  # words, at most
_TRIED = 4  # steps are scored in full for each place in a stack

_MOVE = np.dtype([("previous", "i4"), ("choice", "i4"), ("ahead", "f4"), ("strain", "f4")])


class Beam(NamedTuple):
    width: int
    budget: int  # syllables; 0 for none
    pull: float  # the score that a syllable off the budget costs, in the beam's second half


@compiled
def search(
    choices: Records, words: int, models: tuple[Records, ...], weights: Floats, beam: Beam
) -> tuple[Records, Ints]:
    """Every hypothesis, and the finished ones. Choices of one stretch stand together."""
    scores, syllables = _future(choices, words)
    capacity = 2 * _TRIED * beam.width
    pool = np.zeros(1 + words * capacity, HYPOTHESIS)
    pool[0]["choice"] = pool[0]["rival"] = NOTHING
    pool[0]["states"][:] = BEGINNING
    stacks: list[Ints] = [np.zeros(1, np.int64)]
    for size in range(1, words + 1):
        moves, guesses = _moves(pool, stacks, choices, scores, syllables, weights, beam)
        moves = moves[_best(guesses, moves["strain"], _TRIED * beam.width)]
        first = 1 + (size - 1) * capacity
        for at, move in enumerate(moves):
            _extend(pool[first + at], pool, move, choices, size == words, models, weights)
        winners = _recombine(pool, first, len(moves), choices, weights, beam)
        if size < words:
            own = moves[winners - first]
            winners = winners[
                _best(pool["score"][winners] + own["ahead"], own["strain"], beam.width)
            ]
        stacks.append(winners)
    return pool, stacks[-1]


@compiled
def _future(choices: Records, words: int) -> tuple[Floats, Floats]:
    """The best guess for each stretch, from its start to its end, and the syllables of that."""
    scores, syllables = np.full((words + 1, words + 1), -1e9), np.zeros((words + 1, words + 1))
    for choice in choices:
        stretch = choice["start"], choice["end"]
        if choice["guess"] > scores[stretch]:
            scores[stretch], syllables[stretch] = choice["guess"], choice["syllables"]
    for length in range(2, words + 1):
        for start in range(words - length + 1):
            end = start + length
            for cut in range(start + 1, end):
                if scores[start, cut] + scores[cut, end] > scores[start, end]:
                    scores[start, end] = scores[start, cut] + scores[cut, end]
                    syllables[start, end] = syllables[start, cut] + syllables[cut, end]
    return scores, syllables


@compiled
def _remaining(covered: int, scores: Floats, syllables: Floats) -> tuple[float, float, int]:
    """The future score and syllables, and the first word that is left."""
    words = len(scores) - 1
    score, said, first, start = 0.0, 0.0, words, 0
    for end in range(words + 1):
        if end == words or covered >> end & 1:
            if start < end:
                score += scores[start, end]
                said += syllables[start, end]
                first = min(first, start)
            start = end + 1
    return score, said, first


@compiled
def _moves(
    pool: Records,
    stacks: list[Ints],
    choices: Records,
    scores: Floats,
    syllables: Floats,
    weights: Floats,
    beam: Beam,
) -> tuple[Records, Floats]:
    """Every step into the next stack, with a guess at its priority."""
    size, count = len(stacks), 0
    moves = np.empty(2 * beam.width * len(choices), _MOVE)
    guesses = np.empty(len(moves), np.float32)
    edges = np.flatnonzero(np.diff(choices["start"] * 64 + choices["end"])) + 1
    edges = np.concatenate((np.zeros(1, np.int64), edges, np.full(1, len(choices))))
    for group in range(len(edges) - 1):
        start, end = choices[edges[group]]["start"], choices[edges[group]]["end"]
        stretch = (1 << end) - (1 << start)
        if end - start > size or end > size + _JUMP:
            continue
        for previous in stacks[size - (end - start)]:
            last = pool[previous]
            jump = abs(start - (choices[last["choice"]]["end"] if previous else 0))
            if last["covered"] & stretch or jump > _JUMP:
                continue
            ahead, unsaid, gap = _remaining(last["covered"] | stretch, scores, syllables)
            if gap < end:  # it has to come back, and be able to
                if end - gap > _JUMP:
                    continue
                ahead += weights[_DISTORTION] * (end - gap)
            for at in range(edges[group], edges[group + 1]):
                miss = last["syllables"] + choices[at]["syllables"] + unsaid - beam.budget
                move = moves[count]
                move["previous"], move["choice"], move["ahead"] = previous, at, ahead
                move["strain"] = beam.pull * abs(miss) if beam.budget else 0
                base = last["score"] + ahead + weights[_DISTORTION] * jump
                guesses[count] = base + choices[at]["guess"]
                count += 1
    return moves[:count], guesses[:count]


@compiled
def _best(priority: Floats, strain: Floats, count: int) -> Ints:
    """The best, and half as many that are the best for the budget."""
    if len(priority) <= count:
        return np.arange(len(priority))
    chosen = np.zeros(len(priority), np.bool_)
    chosen[np.argpartition(-priority, count)[:count]] = True
    if strain.any():
        chosen[np.argpartition(strain - priority, count // 2)[: count // 2]] = True
    return np.flatnonzero(chosen)


@compiled
def _extend(
    new: Record,
    pool: Records,
    move: Record,
    choices: Records,
    finishes: bool,
    models: tuple[Records, ...],
    weights: Floats,
) -> None:
    last, choice, features = pool[move["previous"]], choices[move["choice"]], new["features"]
    new["previous"], new["choice"], new["rival"] = move["previous"], move["choice"], NOTHING
    new["covered"] = last["covered"] | (1 << choice["end"]) - (1 << choice["start"])
    new["syllables"] = last["syllables"] + choice["syllables"]
    for at, factor in enumerate(_FACTORS):
        model, state = models[at], last["states"][at]
        for place in range(choice["length"] + finishes if len(model) else 0):
            word = choice["kinds"][place, factor] if place < choice["length"] else END
            gain, state = advance(model, state, word)
            features[at] += gain
        new["states"][at] = 0 if finishes else state
    before = choices[last["choice"]]
    start, end = (before["start"], before["end"]) if move["previous"] else (NOTHING, 0)
    lie = MONOTONE if choice["start"] == end else SWAP if choice["end"] == start else APART
    features[_DISTORTION] = abs(choice["start"] - end)
    features[_AFTER_LAST] = choice["lies"][lie]
    features[_BEFORE_NEXT] = before["lies"][3 + lie] if move["previous"] else 0
    new["score"] = last["score"] + choice["score"]
    for at in range(len(features)):
        new["score"] += weights[at] * features[at]


@compiled
def _recombine(
    pool: Records, first: int, count: int, choices: Records, weights: Floats, beam: Beam
) -> Ints:
    """Of those that can go on in the same ways, the best goes on. The others hang on it."""
    reorders = weights[_AFTER_LAST] != 0 or weights[_BEFORE_NEXT] != 0
    winners, worst = [], {0: 0}
    for at in first + np.argsort(-pool["score"][first : first + count]):
        each = pool[at]
        past = each["choice"] if reorders else choices[each["choice"]]["end"]
        key = mixed(mixed(mixed(1, each["covered"]), past), each["syllables"] if beam.budget else 0)
        for state in each["states"]:
            key = mixed(key, state)
        if key in worst:
            pool[worst[key]]["rival"] = at
        else:
            winners.append(at)
        worst[key] = at
    return np.array(winners)
