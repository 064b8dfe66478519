"""The phrase pairs that agree with a word alignment (Koehn et al. 2003), as they occur."""

import numpy as np

from dubeditor.engines.phrase.arrays import Ints, Records, compiled, key_of

LONGEST = 5  # words in a phrase
MONOTONE, SWAP, APART = range(3)

OCCURRENCE = np.dtype(
    [
        ("line", "i4"),
        ("source", "i4"),  # its first token in the whole text
        ("target", "i4"),
        ("source_length", "i1"),
        ("target_length", "i1"),
        ("after_last", "i1"),  # how it lies in the source, against the phrase before it
        ("before_next", "i1"),
    ]
)


def extract(links: Ints, source_starts: Ints, target_starts: Ints) -> Records:
    firsts = links[:, 0].searchsorted(source_starts)
    found = np.empty(0, OCCURRENCE)
    count = _extract(links, firsts, source_starts, target_starts, found)  # a dry run
    found = np.empty(count, OCCURRENCE)
    _extract(links, firsts, source_starts, target_starts, found)
    return found


@compiled
def phrase_keys(words: Ints, starts: Ints, lengths: Ints) -> Ints:
    keys = np.empty(len(starts), np.int64)
    for at in range(len(starts)):
        keys[at] = key_of(words[starts[at] : starts[at] + lengths[at]])
    return keys


@compiled
def _extract(links: Ints, firsts: Ints, sources: Ints, targets: Ints, found: Records) -> int:
    count = 0
    for line in range(len(sources) - 1):
        # Words count from 1, so that the two ends of the line can be linked too.
        s0, t0 = sources[line] - 1, targets[line] - 1
        linked = np.zeros((sources[line + 1] - s0 + 1, targets[line + 1] - t0 + 1), np.int32)
        linked[0, 0] = linked[-1, -1] = 1
        for at in range(firsts[line], firsts[line + 1]):
            linked[links[at, 0] - s0, links[at, 1] - t0] = 1
        for s, s_end, t, t_end in _consistent(linked):
            if len(found):
                pair = found[count]
                pair["line"], pair["source"], pair["target"] = line, s0 + s, t0 + t
                pair["source_length"], pair["target_length"] = s_end - s, t_end - t
                pair["after_last"] = _lie(linked[s - 1, t - 1], linked[s_end, t - 1])
                pair["before_next"] = _lie(linked[s_end, t_end], linked[s - 1, t_end])
            count += 1
    return count


@compiled
def _lie(in_order: int, crossed: int) -> int:
    return MONOTONE if in_order and not crossed else SWAP if crossed and not in_order else APART


@compiled
def _consistent(linked: Ints) -> list[tuple[int, int, int, int]]:
    """Boxes with a link inside, and none that leaves them."""
    of_source, of_target = linked.sum(1), linked.sum(0)
    boxes = []
    for s in range(1, len(of_source) - 1):
        low, high = len(of_target), 0
        for s_end in range(s + 1, min(s + LONGEST + 1, len(of_source))):
            for t in range(len(of_target)):
                if linked[s_end - 1, t]:
                    low, high = min(low, t), max(high, t + 1)
            if not high or of_target[low:high].sum() != of_source[s:s_end].sum():
                continue
            t = low
            while t == low or not of_target[t]:  # unlinked words at its edges may join it
                t_end = high
                while t_end - t <= LONGEST and (t_end == high or not of_target[t_end - 1]):
                    boxes.append((s, s_end, t, t_end))
                    t_end += 1
                t -= 1
    return boxes
