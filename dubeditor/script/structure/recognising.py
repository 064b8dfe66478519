"""Recognise the lines of one version of a script in another."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from dubeditor.script.utterance import Utterance

REACH = 8  # a line is looked for this many lines either side of where it is expected
ALIKE = 0.5  # the share of letter pairs, or of time, that makes a line a rewrite of another


@dataclass(frozen=True, slots=True)
class _Trace:
    """What a line is recognised by."""

    text: str
    letter_pairs: frozenset[tuple[str, str]]  # unlike words, these work in Chinese too
    character: str
    start_ms: int
    end_ms: int


def origins_of(old: Sequence[Utterance], new: Sequence[Utterance]) -> dict[int, int]:
    """For each new line that has one, the old line that it was; both as indexes."""
    return _origins([_trace(each) for each in old], [_trace(each) for each in new])


def as_sent(utterance: Utterance) -> str:
    """The source without a person's corrections, or differences that nobody hears."""
    text = (utterance.original or utterance.source).replace("’", "'").replace("…", "...")
    return " ".join(text.split())


def _trace(utterance: Utterance) -> _Trace:
    text, spans = as_sent(utterance), utterance.spans
    pairs = frozenset(pairwise(filter(str.isalnum, text.casefold())))
    return _Trace(text, pairs, utterance.character, spans[0].start_ms, spans[-1].end_ms)


def _origins(old: Sequence[_Trace], new: Sequence[_Trace]) -> dict[int, int]:
    """A text that is in each version once is the same line wherever it has moved.

    Those anchors say where to look for the others, so the time taken grows with the script and
    not with its square.
    """
    once = _said_once(old)
    origins = {index: once[text] for text, index in _said_once(new).items() if text in once}
    anchors = sorted(origins.items()) or ([(0, 0)] if old else [])
    free = set(range(len(old))).difference(origins.values())
    matches = []
    for index in set(range(len(new))).difference(origins):
        place = bisect(anchors, (index, 0))
        for anchor, origin in anchors[max(place - 1, 0) : place + 1]:
            expected = origin + index - anchor
            for other in free.intersection(range(expected - REACH, expected + REACH + 1)):
                shift_ms = new[anchor].start_ms - old[origin].start_ms
                matches += [(r, index, other) for r in _likeness(old[other], new[index], shift_ms)]
    for _, index, other in sorted(matches, reverse=True):
        if index not in origins and other in free:
            origins[index] = other
            free.remove(other)
    return origins


def _said_once(lines: Sequence[_Trace]) -> dict[str, int]:
    counts = Counter(line.text for line in lines)
    return {line.text: index for index, line in enumerate(lines) if counts[line.text] == 1}


def _likeness(old: _Trace, new: _Trace, shift_ms: int) -> Iterator[tuple[float, ...]]:
    """How well two lines match, the weightiest sign first; nothing when they do not."""
    start, end = old.start_ms + shift_ms, old.end_ms + shift_ms
    together = min(end, new.end_ms) - max(start, new.start_ms)
    time = max(together, 0) / max(end - start, new.end_ms - new.start_ms, 1)
    pairs = len(old.letter_pairs) + len(new.letter_pairs)
    letters = 2 * len(old.letter_pairs & new.letter_pairs) / max(pairs, 1)
    same = old.text == new.text
    if same or max(time, letters) >= ALIKE:
        yield same, letters + time, old.character == new.character, -abs(new.start_ms - start)
