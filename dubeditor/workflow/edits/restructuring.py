"""Edits that change when lines are said, by whom, and which lines there are."""

from collections.abc import Sequence
from dataclasses import replace

from dubeditor.fit.line import Line
from dubeditor.formats.files import MAX_CUE_CHARACTERS, MAX_HOURS, TOO_LONG
from dubeditor.script.cue import Span
from dubeditor.script.cue_text.building import SHORTEST_CUE_MS, SYLLABLE_MS
from dubeditor.script.script import NO_CUE, Change, Script
from dubeditor.script.structure.merging import differ_in_character, merged
from dubeditor.script.structure.refusal import RefusedError
from dubeditor.script.structure.retiming import SHORTEST_LINE_MS, retimed
from dubeditor.script.structure.splitting import Place, split_up
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.speech.syllables import syllable_counter
from dubeditor.workflow.adaptation import Adaptation, one_line

MAX_NAME_CHARACTERS = 100


def retime(adaptation: Adaptation, line_id: int, start_ms: int, end_ms: int) -> None:
    """Set when the speech begins and ends. A line that passes another changes places with it."""
    script = adaptation.script
    utterance = script.utterances[line_id]
    if (start_ms, end_ms) == (utterance.start_ms, utterance.end_ms):
        return
    _check_times(start_ms, end_ms)
    moved = retimed(utterance, start_ms, end_ms)
    others, row = _lines_and_row(script, line_id)
    del others[row]
    if start_ms != utterance.start_ms:
        row = _row_in_time(script, others, row, start_ms)
    adaptation.history.do("Retime", Change((moved,), rows=((line_id, row),)))


def split(adaptation: Adaptation, line_id: int, place: Place | None = None) -> int:
    """Returns the id of the second half. With no place to go by, it cuts at the best pause."""
    script, line = adaptation.script, adaptation.lines[line_id]
    first, second = split_up(line.utterance, line.text, place or Place(), script.settings.engine)
    second = replace(second, id=script.new_id())
    lines, row = _lines_and_row(script, line_id)
    row = max(_row_in_time(script, lines, row + 1, second.start_ms), row + 1)
    adaptation.history.do("Split", Change((first, second), rows=((second.id, row),)))
    return second.id


def merge(adaptation: Adaptation, line_id: int) -> None:
    """With the next line, other than that of another character who talks over this one."""
    lines, row = _lines_and_row(adaptation.script, line_id)
    line = lines[row]
    if row == len(lines) - 1:
        raise RefusedError("There is no next line to merge with.")

    def talks_over(other: Utterance) -> bool:
        return differ_in_character(line, other) and other.start_ms < line.end_ms

    following = next((each for each in lines[row + 1 :] if not talks_over(each)), lines[row + 1])
    if differ_in_character(line, following):
        following = lines[row + 1]  # the one that the refusal should name
    pair = [adaptation.lines[line_id], adaptation.lines[following.id]]
    first, second = (_as_shown(each, pair) for each in pair)
    whole = merged(first, second, adaptation.script.timed)
    _check_length(whole.source)
    adaptation.history.do("Merge", Change((whole,), removed=(second.id,)))


def insert(
    adaptation: Adaptation,
    after_id: int,
    source: str,
    character: str = "",
    start_ms: int | None = None,
) -> int:
    """Returns the new line's id. Without a start, it follows the line `after_id`."""
    script, source = adaptation.script, one_line(source)
    if not any(map(str.isalnum, source)):
        raise RefusedError("A source needs at least one word.")
    _check_length(source)
    engine = script.settings.engine
    syllables = syllable_counter(engine.source_language, engine.counter)(source)
    lines, row = _lines_and_row(script, after_id)
    start = lines[row].end_ms if start_ms is None else start_ms
    row = _row_in_time(script, lines, row + 1, start)
    end = start + max(SYLLABLE_MS * syllables, SHORTEST_CUE_MS)
    # It ends when the next line begins, unless that would halve it.
    if row < len(lines) and (start + end) // 2 <= lines[row].start_ms < end:
        end = lines[row].start_ms
    _check_times(start, end)
    span = Span(NO_CUE, start, end, syllables, source=source)
    line = Utterance(script.new_id(), source, syllables, (span,), _name(character))
    line = line if start_ms is None else retimed(line, start, end)
    adaptation.history.do("Insert line", Change((line,), rows=((line.id, row),)))
    return line.id


def delete(adaptation: Adaptation, line_id: int) -> None:
    if len(adaptation.lines) == 1:
        raise RefusedError("The only line of a script cannot be deleted.")
    adaptation.history.do("Delete line", Change(removed=(line_id,)))


def set_character(
    adaptation: Adaptation, line_id: int, name: str, everywhere: bool = False
) -> None:
    """With `everywhere`, the other lines of its present character get the name too."""
    name, utterances = _name(name), adaptation.script.utterances
    line = utterances[line_id]
    others = (u for u in utterances.values() if u.character == line.character and u is not line)
    renamed = (replace(each, character=name) for each in (line, *(others if everywhere else ())))
    adaptation.edit("Rename character" if everywhere else "Character", *renamed)


def _as_shown(line: Line, pair: Sequence[Line]) -> Utterance:
    """If a person gave one of a pair its dub or budget, the other's makes that whole."""
    utterance = line.utterance
    if line.dub and not utterance.dub and any(each.utterance.dub for each in pair):
        utterance = replace(utterance, dub=Dub(line.text, line.syllables, edited=False))
    if any(each.utterance.budget for each in pair):
        utterance = replace(utterance, budget=line.budget)
    return utterance


def _name(text: str) -> str:
    if len(name := one_line(text)) > MAX_NAME_CHARACTERS:
        raise RefusedError(
            f"The name is longer than the limit of {MAX_NAME_CHARACTERS} characters."
        )
    return name


def _check_length(source: str) -> None:
    if len(source) > MAX_CUE_CHARACTERS:
        raise RefusedError(f"The source {TOO_LONG}.")


def _lines_and_row(script: Script, line_id: int) -> tuple[list[Utterance], int]:
    return list(script.utterances.values()), list(script.utterances).index(line_id)


def _check_times(start_ms: int, end_ms: int) -> None:
    if start_ms < 0 or end_ms > MAX_HOURS * 3_600_000:
        raise RefusedError(f"A line has to lie between 0 and {MAX_HOURS:,} hours.")
    if end_ms - start_ms < SHORTEST_LINE_MS:
        raise RefusedError(f"A line has to last at least {SHORTEST_LINE_MS} ms.")


def _row_in_time(script: Script, lines: list[Utterance], row: int, start_ms: int) -> int:
    """The nearest row among `lines` that is in order. Made-up times say nothing about order."""
    if script.timed:
        while row > 0 and lines[row - 1].start_ms > start_ms:
            row -= 1
        while row < len(lines) and lines[row].start_ms < start_ms:
            row += 1
    return row
