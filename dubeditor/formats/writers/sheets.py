"""Dialogue lists for spreadsheets: CSV and XLSX."""

from collections.abc import Iterator

from dubeditor.formats.table.writing import csv_table, xlsx_table
from dubeditor.formats.writers.events import DubbingScript, clock

# Headings, with their widths in characters.
_COLUMNS = {
    "Start (elapsed)": 18,
    "End (elapsed)": 18,
    "Character": 18,
    "On screen": 11,
    "Source": 55,
    "Dub": 55,
    "Notes": 35,
}


def write_csv(script: DubbingScript) -> bytes:
    return csv_table(_COLUMNS, list(_rows(script)))


def write_xlsx(script: DubbingScript) -> bytes:
    return xlsx_table(_COLUMNS, list(_rows(script)), script.title, "Dialogue")


def _rows(script: DubbingScript) -> Iterator[list[str]]:
    """Times are in milliseconds, since a table has nowhere to state a frame rate."""
    for event in script.events:
        times = [clock(ms) if script.timed else "" for ms in (event.start_ms, event.end_ms)]
        yield [*times, event.character, event.on_screen, event.source, event.dub, event.note]
