"""Dialogue lists in CSV, TSV and XLSX: one utterance a row."""

import re
from collections.abc import Sequence
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, TOO_LONG, check_cue_count, read_text
from dubeditor.formats.options import SeveralTracksError
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.tags import tidy, voice_tag
from dubeditor.formats.table import delimited
from dubeditor.formats.table.columns import Layout, find_header, header_strength, mapped, recognise
from dubeditor.formats.table.rows import FAILED_FORMULA, HEAD_ROWS, Row, row_notice
from dubeditor.formats.table.times import read_times
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import escape
lazy from dubeditor.formats.table.workbook import read_sheets

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")

_ON_SCREEN = {
    **dict.fromkeys(("on", "yes", "y", "true", "x", "onscreen", "sí", "si", "oui", "ja"), "ON"),
    **dict.fromkeys(("off", "no", "n", "false", "offscreen", "os", "vo", "non", "nein"), "OFF"),
    "onoff": "ON_OFF",
    "offon": "OFF_ON",
}
_PLACED_NAME = re.compile(r"(.+?) ?\((on|off|on.off|off.on|v\.?o\.?|o\.?s\.?)\)", re.IGNORECASE)


def read_table(reading: Reading, code_pages: Sequence[str]) -> list[Cue]:
    """A cue for each row with dialogue, by their start."""
    path, options, notices = reading.path, reading.options, reading.notices
    if path.suffix.lower() == ".xlsx":
        rows = _choose_sheet(path, read_sheets(path), options.track)
    else:
        rows = delimited.read_rows(path, read_text(path, code_pages, notices, options.encoding))
    if not rows:
        raise FileError(path, "the table is empty")
    layout = mapped(path, rows, options.columns) if options.columns else recognise(path, rows)
    lines = _lines(path, layout, notices)
    if not options.columns:
        notices += _unread_columns(path, layout)
    if not any(layout.cell(row, "start") for row in lines):
        return [_cue(layout, row, None) for row in lines]
    times = read_times(reading, layout, lines)
    cues = (_cue(layout, row, span) for row, span in zip(lines, times, strict=True))
    return sorted(cues, key=lambda cue: cue.start_ms)


def _choose_sheet(path: Path, sheets: dict[str, list[Row]], choice: int | None) -> list[Row]:
    """A cover or a cast list names fewer roles than the dialogue does, so it is passed over."""
    strengths = {
        name: min(header_strength(header.cells), 3) if (header := find_header(rows)) else 0
        for name, rows in sheets.items()
    }
    best = max(strengths.values(), default=0)
    names = [name for name in sheets if strengths[name] == best or best < 3]
    if len(names) < 2:
        return sheets[names[0]] if names else []
    if choice is None or not 0 <= choice < len(names):
        listed = ", ".join(names)
        raise SeveralTracksError(path, f"choose the sheet with the dialogue: {listed}", names)
    return sheets[names[choice]]


def _lines(path: Path, layout: Layout, notices: list[str]) -> list[Row]:
    """The rows that hold dialogue."""
    lines: list[Row] = []
    skipped: list[Row] = []
    timed = any(layout.cell(row, "start") for row in layout.body)
    for row in layout.body:
        _check_row(path, layout, row)
        heading = timed and not any(row.cells[1:])
        spoken = not heading and tidy(escape(layout.cell(row, "source")))
        (lines if spoken else skipped).append(row)
    if not lines:
        raise FileError(path, "the table has no dialogue")
    check_cue_count(path, len(lines))
    notices += row_notice(path, skipped, "skipped a row without dialogue")
    return lines


def _check_row(path: Path, layout: Layout, row: Row) -> None:
    if _overflows(layout, row):
        cause = "there are more cells than in the header; text with a separator needs quotes"
        raise row.fault(path, cause)
    if max(len(row.cell(column)) for column in layout.columns.values()) > MAX_CUE_CHARACTERS:
        raise row.fault(path, f"a cell {TOO_LONG}")
    for column in map(layout.columns.get, ("source", "dub")):
        if FAILED_FORMULA.fullmatch(text := row.cell(column)) and column not in row.literal:
            raise row.fault(path, f"the spreadsheet took the line for a formula, and left {text}")


def _overflows(layout: Layout, row: Row) -> bool:
    """A separator in the dialogue pushes its rest into the next cell, and the last cell out."""
    width = len(layout.header.cells)
    if not 0 < width < len(row.cells):
        return False
    source = layout.columns["source"]
    cut = row.cell(source)[-1:].isalnum() and row.cell(source + 1)
    # Some programs end every row but the header with a separator.
    uneven = any(len(other.cells) == width for other in layout.body[:HEAD_ROWS])
    return any(row.cells[width:]) or bool(cut and uneven)


def _unread_columns(path: Path, layout: Layout) -> list[str]:
    names = ", ".join(
        f"“{name[:40]}”" if name else f"column {column + 1}"
        for column, name in enumerate(layout.header.cells)
        if column not in layout.columns.values()
        and any(letter.isalpha() for row in layout.body for letter in row.cell(column))
    )
    return [f"{path.name}: columns left out: {names}"] if names else []


def _cue(layout: Layout, row: Row, span: tuple[int, int] | None) -> Cue:
    character, place = layout.cell(row, "character").rstrip(":"), layout.cell(row, "on_screen")
    if placed := _PLACED_NAME.fullmatch(character):
        character, place = placed[1], place or placed[2]
    return Cue(
        *span or (0, 0),
        text=voice_tag(character) + tidy(escape(layout.cell(row, "source"))),
        timed=span is not None,
        whole=True,
        on_screen=_ON_SCREEN.get(re.sub(r"[\W_]", "", place.lower()), ""),
        note=layout.cell(row, "note"),
        dub=" ".join(layout.cell(row, "dub").split()),
    )
