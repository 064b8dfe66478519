"""Translation and reordering tables, each sorted by a key that it is looked up with."""

from dataclasses import dataclass

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Ints, Records, compiled, mixed
from dubeditor.engines.phrase.extraction import LONGEST, phrase_keys
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.text import UNKNOWN, Text

PHRASE = np.dtype(
    [("words", "i4", LONGEST), ("length", "i4"), ("count", "i4"), ("scores", "f4", 5)]
)
WORD = np.dtype([("word", "i4"), ("scores", "f4", 2)])
LIE = np.dtype([("scores", "f4", 6)])  # after the last phrase, then before the next

_DISCOUNT = 0.7  # a pair seen once is often an accident of the alignment
_MOST_TRANSLATIONS = 30
_LIE_PRIOR = 0.5  # occurrences


@dataclass(frozen=True)
class Table:
    keys: Ints
    rows: Records  # among those of one key, the likeliest first


def phrase_table(source: Text, target: Text, links: Ints, found: Records, spoken: Ints) -> Table:
    """Scores are log p(t|s), p(s|t), the same two word by word, and p(t|s) in `spoken` lines."""
    forms = source.factor(Factor.FORM), target.factor(Factor.FORM)
    source_keys, target_keys = _keys(found, *forms)
    _, one, pair = np.unique(_pair_keys(source_keys, target_keys), True, True)
    count, in_speech = np.bincount(pair), np.bincount(pair, spoken[found["line"]])
    by_word = _word_weights(*forms[::-1], links[:, ::-1]), _word_weights(*forms, links)
    lexical = np.full((2, len(one)), -np.inf, np.float32)
    for best, weights, side in zip(lexical, by_word, ("target", "source"), strict=True):
        sums = np.concatenate([[0], weights.cumsum()])
        np.maximum.at(best, pair, sums[found[side] + found[f"{side}_length"]] - sums[found[side]])

    found, keys = found[one], source_keys[one]
    rows = np.zeros(len(one), PHRASE)
    rows["length"], rows["count"] = found["target_length"], count
    rows["words"] = forms[1].take(found["target"][:, None] + np.arange(LONGEST), mode="clip")
    forward = (count - _DISCOUNT) / _totals(keys, count)
    backward = (count - _DISCOUNT) / _totals(target_keys[one], count)
    as_spoken = (in_speech + forward) / (_totals(keys, in_speech) + 1)
    rows["scores"] = np.stack([*np.log([forward, backward]), *lexical, np.log(as_spoken)], 1)
    return _best_of_each(keys, rows, rows["scores"] @ np.array([1, 0.3, 0.5, 0.3, 1]))


def word_table(source: Text, target: Text, links: Ints, factor: Factor) -> Table:
    """From one factor of a word to the same of another. Its scores are log p(t|s) and p(s|t)."""
    alone = [np.bincount(side)[side] == 1 for side in links.T]
    s, t = links[alone[0] & alone[1]].T
    pairs = source.factor(factor)[s].astype(np.int64) << 32 | target.factor(factor)[t]
    pairs, count = np.unique(pairs, return_counts=True)
    rows = np.zeros(len(pairs), WORD)
    keys, rows["word"] = np.divmod(pairs, 1 << 32)
    totals = np.stack([_totals(keys, count), _totals(rows["word"], count)], 1)
    rows["scores"] = np.log((count - _DISCOUNT)[:, None] / totals)
    return _best_of_each(keys, rows, rows["scores"][:, 0])


def reordering_table(source: Text, target: Text, found: Records, factor: Factor) -> Table:
    """How a pair of phrases lies against its neighbours (Koehn et al. 2005).

    The last row has no key, and serves for pairs that were never seen.
    """
    keys = _pair_keys(*_keys(found, source.factor(factor), target.factor(factor)))
    keys, pair = np.unique(keys, return_inverse=True)
    rows = np.zeros(len(keys) + 1, LIE)
    for at, side in ((0, "after_last"), (3, "before_next")):
        counts = np.bincount(3 * pair + found[side], minlength=3 * len(rows)).reshape(-1, 3)
        smoothed = counts + _LIE_PRIOR * (counts.sum(0) + 1) / (counts.sum() + 3)
        rows["scores"][:, at : at + 3] = np.log(smoothed / smoothed.sum(1, keepdims=True))
    return Table(keys, rows)


def _keys(found: Records, source: Ints, target: Ints) -> tuple[Ints, Ints]:
    return (
        phrase_keys(source, found["source"], found["source_length"]),
        phrase_keys(target, found["target"], found["target_length"]),
    )


@compiled
def _pair_keys(source_keys: Ints, target_keys: Ints) -> Ints:
    keys = np.empty_like(source_keys)
    for at in range(len(keys)):
        keys[at] = mixed(mixed(0, source_keys[at]), target_keys[at])
    return keys


def _totals(keys: Ints, counts: Ints | Floats) -> Floats:
    """For each, the sum over all with its key."""
    group = np.unique(keys, return_inverse=True)[1]
    return np.bincount(group, counts).astype(float)[group]


def _word_weights(words: Ints, others: Ints, links: Ints) -> Floats:
    """For each of `words`, its mean probability given the `others` it is linked to, as a log."""
    unlinked = np.flatnonzero(np.bincount(links[:, 0], minlength=len(words)) == 0)
    at = np.concatenate([links[:, 0], unlinked])
    given = np.concatenate([others[links[:, 1]], np.full(len(unlinked), UNKNOWN)]).astype(np.int64)
    ones = np.ones(len(at))
    shares = _totals(given << 32 | words[at], ones) / _totals(given, ones)
    logs: Floats = np.log(np.bincount(at, shares) / np.bincount(at))
    return logs


def _best_of_each(keys: Ints, rows: Records, merit: Floats) -> Table:
    order = np.lexsort((-merit, keys))
    keys = keys[order]
    kept = np.arange(len(keys)) - keys.searchsorted(keys) < _MOST_TRANSLATIONS
    return Table(keys[kept], rows[order[kept]])
