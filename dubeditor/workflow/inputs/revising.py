"""Carry the work on a script over to a revised version of it."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path

from dubeditor.script.script import NO_CUE, Script
from dubeditor.script.structure.merging import joined_notes, merged
from dubeditor.script.structure.recognising import as_sent, origins_of
from dubeditor.script.structure.reshaping import (
    Passage,
    is_inserted,
    lines_as_read,
    reshaped_passages,
)
from dubeditor.script.structure.retiming import shifted
from dubeditor.script.utterance import Utterance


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


class _Revision:
    """Three versions: the lines as they were read, as a person left them, and as revised."""

    def __init__(self, script: Script, revised: Script) -> None:
        self._script, self._revised = script, revised
        self._read = lines_as_read(script)
        self._new = list(revised.utterances.values())
        pairs = origins_of(self._read, self._new).items()
        self._successors = {self._read[old].id: self._new[new] for new, old in pairs}
        self._shifts = sorted(
            (line.spans[0].start_ms, self._shift(line))
            for line in self._read
            if line.id in self._successors
        )
        self._said = _by_first_turn(self._read)
        self._says = _by_first_turn(lines_as_read(revised))
        self._old = dict(script.utterances)  # these two hold what is yet to be matched
        self._fresh = dict(revised.utterances)
        self._lines: dict[int, Utterance] = {}  # by old id, those that are carried over
        self._places: dict[int, int] = {}  # and the id of the revised line that each stands at
        self._roots: dict[int, Utterance] = {}  # for one that was reshaped, a line it came from
        self._reshaped = False

    def carried_over(self) -> tuple[tuple[Utterance, ...], RevisionSummary]:
        for passage in reshaped_passages(self._script, self._read):
            self._take_passage(passage)
        changed = self._match_lines()
        for line in [each for each in self._old.values() if is_inserted(each)]:
            before = max(bisect(self._shifts, (line.start_ms, 0)) - 1, 0)
            self._keep(line, self._shifts[before][1] if self._shifts else 0)
        removed = self._old.values()
        return self._in_order(), RevisionSummary(
            unchanged=len(self._lines) - changed,
            changed=changed,
            added=len(self._fresh),
            removed=len(removed),
            removed_with_work=sum(bool(each.dub or each.note) for each in removed),
        )

    def _shift(self, read: Utterance) -> int:
        """By its cue, since the share of a speaker in it depends on who counts the syllables."""
        new, cues = self._successors[read.id].spans[0], self._script.cues
        return self._revised.cues[new.cue].start_ms - cues[read.spans[0].cue].start_ms

    def _take_passage(self, passage: Passage) -> None:
        """What a person made of some lines stands, as long as none of them was rewritten."""
        pairs = [(line, self._successors.get(line.id)) for line in passage.read]
        same = [(old, new) for old, new in pairs if new and as_sent(old) == as_sent(new)]
        if len(same) < len(pairs):
            self._rejoin(passage)
            return
        cues, sources = {NO_CUE: NO_CUE}, {}
        for old, new in same:
            del self._fresh[new.id]
            for index, span in enumerate(old.spans):
                cues[span.cue] = new.spans[min(index, len(new.spans) - 1)].cue
                sources[span.cue] = old
        for line in passage.now:
            source = next(sources[span.cue] for span in line.spans if span.cue in sources)
            spans = tuple(replace(span, cue=cues.get(span.cue, NO_CUE)) for span in line.spans)
            self._keep(replace(line, spans=spans), self._shift(source))
            self._roots[line.id] = source
            self._places[line.id] = self._successors[source.id].id

    def _rejoin(self, passage: Passage) -> None:
        """The parts of a rewritten line become one again, so that it inherits all of the dub."""
        if len(passage.read) == 1 and len({each.character for each in passage.now}) == 1:
            whole = reduce(partial(merged, timed=True), passage.now)
            self._old[whole.id] = whole
            for part in passage.now[1:]:
                del self._old[part.id]

    def _keep(self, line: Utterance, shift_ms: int) -> None:
        """Times that a person set do not move along with made-up ones."""
        stays = not self._script.timed and (line.words or line.voiced)
        self._lines[line.id] = line if stays else shifted(line, shift_ms)
        del self._old[line.id]
        self._reshaped = True

    def _match_lines(self) -> int:
        """Returns how many have changed."""
        # Lines that are settled already still say where to look for their neighbours.
        known = {key: self._old.get(key) or self._roots.get(key) for key in self._script.utterances}
        olds = list({line: (key, line) for key, line in known.items() if line}.values())
        changed = 0
        for index, origin in origins_of([line for _, line in olds], self._new).items():
            key, new = olds[origin][0], self._new[index]
            if key not in self._old or new.id not in self._fresh:
                continue
            old = self._old.pop(key)
            del self._fresh[new.id]
            same = as_sent(old) == as_sent(new)
            heir = self._inheriting(old, new)
            self._lines[old.id] = _unchanged(old, heir) if same else _changed(old, heir)
            self._places[old.id] = new.id
            changed += not same
        return changed

    def _inheriting(self, old: Utterance, new: Utterance) -> Utterance:
        """A person's name, mark or note gives way only to one that the revision has changed."""
        said, says = self._said.get(_first_turn(old)), self._says.get(_first_turn(new))

        def news(field: str) -> str:
            value: str = getattr(says, field, "")
            return value if value != getattr(said, field, "") else ""

        own_note = old.note if said is None or old.note != said.note else ""
        return replace(
            new,
            character=news("character") or old.character or new.character,
            on_screen=news("on_screen") or old.on_screen or new.on_screen,
            close_up=old.close_up and news("on_screen") != "OFF",
            note=joined_notes(own_note, news("note")) if news("note") else old.note,
            alpha=old.alpha,
            dub=old.dub or new.dub,
            required=old.required,
            banned=old.banned,
        )

    def _in_order(self) -> tuple[Utterance, ...]:
        rows = {line.id: row for row, line in enumerate(self._new)}
        placed = [(rows[key], line) for key, line in self._fresh.items()]
        row = -1
        for key in self._script.utterances:
            if key in self._lines:  # an inserted line follows the one that it followed before
                row = rows[self._places[key]] if key in self._places else row
                placed.append((row, self._lines[key]))
        lines = [line for _, line in sorted(placed, key=lambda pair: pair[0])]
        if self._reshaped and self._revised.timed:
            lines.sort(key=lambda line: line.start_ms)
        return tuple(replace(line, id=key) for key, line in enumerate(lines, min(rows, default=1)))


def carry_over(script: Script, revised: Script) -> tuple[tuple[Utterance, ...], RevisionSummary]:
    """The revised lines, each with the work done on the line that it was."""
    return _Revision(script, revised).carried_over()


def _first_turn(utterance: Utterance) -> tuple[int, str]:
    return utterance.spans[0].cue, utterance.spans[0].source


def _by_first_turn(lines: Iterable[Utterance]) -> dict[tuple[int, str], Utterance]:
    return {_first_turn(line): line for line in lines}


def _unchanged(old: Utterance, heir: Utterance) -> Utterance:
    """Without a new alignment, its words still hold for a line that only moved in time.

    Detected speech is then looked for again, as the cue may have moved and the sound not.
    """
    shift = heir.spans[0].start_ms - old.spans[0].start_ms
    if not heir.words and heir.spans[-1].end_ms - old.spans[-1].end_ms == shift:
        moved = shifted(old, shift)
        voiced = moved.voiced if old.fills_cues or not shift else ()
        heir = replace(heir, words=moved.words, voiced=voiced)
    return replace(
        heir,
        source=old.source,
        original=old.original,
        syllables=old.syllables,
        correction=old.correction,
        approved=old.approved,
        budget=old.budget,
        revised_from=old.revised_from,
        waived=old.waived,
    )


def _changed(old: Utterance, heir: Utterance) -> Utterance:
    """After two revisions, the flag still shows the source that the dub was written for."""
    before = old.revised_from or old.source
    return replace(
        heir,
        dub=replace(old.dub, omitted=()) if old.dub else heir.dub,
        revised_from="" if before == heir.source else before,
    )
