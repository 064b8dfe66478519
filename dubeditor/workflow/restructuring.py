"""Edits that change when lines are said, by whom, and which lines there are."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from dubeditor.errors import DubError
from dubeditor.formats.files import MAX_HOURS
from dubeditor.script.retiming import SHORTEST_LINE_MS, retimed
from dubeditor.script.script import Change, Script
from dubeditor.script.utterance import Utterance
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
    others = list(script.utterances.values())
    row = list(script.utterances).index(line_id)
    del others[row]
    if start_ms != utterance.start_ms:
        row = _row_in_time(script, others, row, start_ms)
    _do(adaptation, "Retime", Change((moved,), rows=((line_id, row),)))


def set_character(
    adaptation: Adaptation, line_id: int, name: str, everywhere: bool = False
) -> None:
    """With `everywhere`, the other lines of its present character get the name too."""
    name = one_line(name)
    if len(name) > MAX_NAME_CHARACTERS:
        raise DubError(f"The name is longer than the limit of {MAX_NAME_CHARACTERS} characters.")
    utterances = adaptation.script.utterances
    line = utterances[line_id]
    others = (u for u in utterances.values() if u.character == line.character and u is not line)
    renamed = (replace(each, character=name) for each in (line, *(others if everywhere else ())))
    adaptation.edit("Rename character" if everywhere else "Character", *renamed)


def _check_times(start_ms: int, end_ms: int) -> None:
    if start_ms < 0 or end_ms > MAX_HOURS * 3_600_000:
        raise DubError(f"A line has to lie between 0 and {MAX_HOURS:,} hours.")
    if end_ms - start_ms < SHORTEST_LINE_MS:
        raise DubError(f"A line has to last at least {SHORTEST_LINE_MS} ms.")


def _row_in_time(script: Script, lines: list[Utterance], row: int, start_ms: int) -> int:
    """The nearest row among `lines` that is in order. Made-up times say nothing about order."""
    if script.timed:
        while row > 0 and lines[row - 1].start_ms > start_ms:
            row -= 1
        while row < len(lines) and lines[row].start_ms < start_ms:
            row += 1
    return row


@dataclass(frozen=True, slots=True)
class _Arranger:
    """Keeps an adaptation's lines in its script's order, before other listeners look at them."""

    adaptation: Adaptation

    def __call__(self, _line_ids: Collection[int]) -> None:
        lines, order = self.adaptation.lines, list(self.adaptation.script.utterances)
        if list(lines) != order:
            arranged = {key: lines[key] for key in order}
            lines.clear()
            lines.update(arranged)


def _do(adaptation: Adaptation, label: str, change: Change) -> None:
    if (arranger := _Arranger(adaptation)) not in adaptation.listeners:
        adaptation.listeners.insert(0, arranger)
    adaptation.history.do(label, change)
