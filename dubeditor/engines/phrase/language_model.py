"""N-gram language models with modified Kneser-Ney smoothing (Chen and Goodman 1998).

A model is one array of nodes, a tree in breadth-first order: the root, then every word by its
number, then the bigrams, and so on. A node stands for the n-gram on the path to it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Ints, Records, compiled
from dubeditor.engines.phrase.text import END, START

NODE = np.dtype(
    [
        ("word", "i4"),
        ("children", "i4"),  # the first; they end where the next node's begin
        ("suffix", "i4"),  # the node without the first word
        ("log_probability", "f4"),  # natural
        ("backoff", "f4"),
    ]
)
BEGINNING = 1 + START  # the state at the start of a line
NEVER = -99 * np.log(10)  # as ARPA files write it

_USUAL_DISCOUNTS = (0.5, 1.0, 1.5)  # for a text too small or too regular to show its own


class Order(NamedTuple):
    """The n-grams of one length, sorted. Prefixes and suffixes index those one shorter."""

    prefix: Ints
    word: Ints
    suffix: Ints
    log_probability: Floats
    backoff: Floats


@compiled
def advance(model: Records, state: int, word: int) -> tuple[float, int]:
    """The word's log probability, and the next state: as much of the past as can still matter."""
    total = 0.0
    while state:
        low, high = model[state]["children"], model[state + 1]["children"]
        end = high
        while low < high:
            middle = (low + high) // 2
            if model[middle]["word"] < word:
                low = middle + 1
            else:
                high = middle
        if low < end and model[low]["word"] == word:
            break
        total += model[state]["backoff"]
        state = model[state]["suffix"]
    node = low if state else 1 + word
    total += model[node]["log_probability"]
    while node and model[node]["children"] == model[node + 1]["children"]:
        if model[node]["backoff"]:
            break
        node = model[node]["suffix"]
    return total, node


@compiled
def log_probability(model: Records, state: int, words: Ints) -> float:
    total = 0.0
    for word in words:
        gain, state = advance(model, state, word)
        total += gain
    return total


def as_tree(orders: list[Order]) -> Records:
    bases = np.cumsum([0, 1, *(len(order.word) for order in orders)])
    model = np.zeros(bases[-1] + 1, NODE)  # and one more, to end the last node's children
    children = np.zeros(len(model), np.int32)
    for order, shorter, base, end in zip(orders, bases, bases[1:], bases[2:], strict=False):
        for name in ("word", "log_probability", "backoff"):
            model[name][base:end] = getattr(order, name)
        model["suffix"][base:end] = shorter + order.suffix
        children[shorter:base] = np.bincount(order.prefix, minlength=base - shorter)
    model["children"] = 1 + children.cumsum() - children
    return model


def estimate(
    words: Ints, starts: Ints, vocabulary: int, order: int, prune_from: int = 0
) -> Records:
    """From `prune_from` words on, an n-gram seen once leaves its share to the backoff."""
    counted = list(_count(words, starts, vocabulary, order))
    orders: list[Order] = []
    shorter = np.full(1, 1 / (vocabulary - 1))  # nothing predicts <s>
    places = np.zeros(1, np.int64)  # of the shorter n-grams, among those that are kept
    for length, grams in enumerate(counted, 1):
        counts = grams.seen
        if length < order:  # a word counts by how many others it follows, where it follows any
            following = np.bincount(counted[length].suffix, minlength=len(counts))
            counts = np.where(following > 0, following, counts)
        if length == 1:
            counts[START] = 0
        kept = grams.seen > (1 if 1 < prune_from <= length else -1)
        own = (counts - _discounts(counts)[counts.clip(max=3)]) * kept
        totals = np.bincount(grams.prefix, counts, len(shorter)).clip(min=1)
        spare = 1 - np.bincount(grams.prefix, own, len(shorter)) / totals
        shares = own / totals[grams.prefix] + spare[grams.prefix] * shorter[grams.suffix]
        if orders:
            orders[-1].backoff[:] = np.log(spare[places >= 0])
        prefix, suffix = places[grams.prefix[kept]], places[grams.suffix[kept]]
        logs = np.log(shares[kept], dtype=np.float32)
        orders.append(Order(prefix, grams.word[kept], suffix, logs, np.zeros_like(logs)))
        shorter, places = shares, np.where(kept, kept.cumsum(dtype=np.int32) - 1, -1)
    orders[0].log_probability[START] = NEVER
    return as_tree(orders)


class _Counted(NamedTuple):
    prefix: Ints
    word: Ints
    suffix: Ints
    seen: Ints  # times


def _count(words: Ints, starts: Ints, vocabulary: int, order: int) -> Iterator[_Counted]:
    marks = np.tile([END, START], len(starts))[1:-1]
    text = np.insert(words, np.repeat(starts, 2)[1:-1], marks).astype(np.int32)
    root = np.zeros(vocabulary, np.int32)
    yield _Counted(root, np.arange(vocabulary), root, np.bincount(text, minlength=vocabulary))
    gram, at = text, np.arange(len(text), dtype=np.int32)  # the n-gram that begins at each place
    for length in range(1, order):
        at = at[text[at + length - 1] != END]
        keys = gram[at].astype(np.int64) * vocabulary + text[at + length]
        keys, longer, count = np.unique(keys, return_inverse=True, return_counts=True)
        suffix = np.empty(len(keys), np.int32)
        suffix[longer] = gram[at + 1]
        prefix, word = (part.astype(np.int32) for part in np.divmod(keys, vocabulary))
        yield _Counted(prefix, word, suffix, count.astype(np.int32))
        gram = np.empty_like(text)
        gram[at] = longer


def _discounts(counts: Ints) -> Floats:
    """For a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(counts.clip(max=5), minlength=5)[1:5].astype(float)  # once to four times
    if seen.all():
        times = np.arange(1, 4)
        discounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:3]
        if (discounts > 0).all():
            return np.array([0, *discounts])
    return np.array([0, *_USUAL_DISCOUNTS])
