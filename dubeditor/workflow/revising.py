"""Carry the work on a script over to a revised version of it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from dubeditor.script.script import Script
from dubeditor.script.utterance import Utterance, Word

REACH = 8  # a line is looked for this many lines either side of where it is expected
ALIKE = 0.5  # the share of letter pairs, or of time, that makes a line a rewrite of another


@dataclass(frozen=True, slots=True)
class RevisionSummary:
    unchanged: int
    changed: int
    added: int
    removed: int
    removed_with_work: int  # those of the removed that had a person's text
    backup: Path | None = None  # a copy of the project that still has them

    def __str__(self) -> str:
        counts = (
            f"{self.unchanged} unchanged, {self.changed} changed, "
            f"{self.added} added, {self.removed} removed"
        )
        kept = f"; the work on removed lines is kept in {self.backup.name}" if self.backup else ""
        return counts + kept


@dataclass(frozen=True, slots=True)
class _Trace:
    """What a line is recognised by."""

    text: str
    letter_pairs: frozenset[tuple[str, str]]  # unlike words, these work in Chinese too
    character: str
    start_ms: int
    end_ms: int


def carry_over(script: Script, revised: Script) -> tuple[tuple[Utterance, ...], RevisionSummary]:
    """The revised lines, each with the work done on the line that it was."""
    old, new = list(script.utterances.values()), list(revised.utterances.values())
    origins = _origins([_trace(each) for each in old], [_trace(each) for each in new])
    changed = 0
    for index, origin in origins.items():
        same = _as_sent(old[origin]) == _as_sent(new[index])
        new[index] = (_unchanged if same else _changed)(old[origin], new[index])
        changed += not same
    removed = [old[index] for index in set(range(len(old))).difference(origins.values())]
    return tuple(new), RevisionSummary(
        unchanged=len(origins) - changed,
        changed=changed,
        added=len(new) - len(origins),
        removed=len(removed),
        removed_with_work=sum(utterance.dub is not None for utterance in removed),
    )


def _as_sent(utterance: Utterance) -> str:
    """The source without a person's corrections, or differences that nobody hears."""
    text = (utterance.original or utterance.source).replace("’", "'").replace("…", "...")
    return " ".join(text.split())


def _trace(utterance: Utterance) -> _Trace:
    text, spans = _as_sent(utterance), utterance.spans
    pairs = frozenset(pairwise(filter(str.isalnum, text.casefold())))
    return _Trace(text, pairs, utterance.character, spans[0].start_ms, spans[-1].end_ms)


def _origins(old: Sequence[_Trace], new: Sequence[_Trace]) -> dict[int, int]:
    """For each new line that has one, the old line that it was; both as indexes.

    A text that is in each version once is the same line wherever it has moved. Those anchors say
    where to look for the others, so the time taken grows with the script and not with its square.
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


def _inheriting(old: Utterance, new: Utterance) -> Utterance:
    return replace(
        new,
        character=new.character or old.character,
        on_screen=new.on_screen or old.on_screen,
        note=new.note or old.note,
        alpha=old.alpha,
        dub=old.dub or new.dub,
        required=old.required,
        banned=old.banned,
    )


def _unchanged(old: Utterance, new: Utterance) -> Utterance:
    return replace(
        _inheriting(old, new),
        source=old.source,
        original=old.original,
        syllables=old.syllables,
        words=new.words or _moved_words(old, new),
        approved=old.approved,
        budget=old.budget,
        revised_from=old.revised_from,
    )


def _changed(old: Utterance, new: Utterance) -> Utterance:
    """After two revisions, the flag still shows the source that the dub was written for."""
    before = old.revised_from or old.source
    return replace(
        _inheriting(old, new),
        dub=replace(old.dub, omitted=()) if old.dub else new.dub,
        revised_from="" if before == new.source else before,
    )


def _moved_words(old: Utterance, new: Utterance) -> tuple[Word, ...]:
    """A revision without an alignment keeps the old one for lines that only moved in time."""
    shift = new.spans[0].start_ms - old.spans[0].start_ms
    if new.spans[-1].end_ms - old.spans[-1].end_ms != shift:
        return ()
    return tuple(Word(word.text, word.start_ms + shift, word.end_ms + shift) for word in old.words)
