"""The rows of CSV and TSV."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUES
from dubeditor.formats.table.columns import header_strength
from dubeditor.formats.table.rows import (
    HEAD_ROWS,
    MAX_COLUMNS,
    NEEDS_APOSTROPHE,
    Row,
    check_row_count,
)

_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 50_000
_MAX_CELLS = MAX_CUES * MAX_COLUMNS

Strength = Callable[[list[str]], int]  # how much a row looks like the header


def recognises(text: str) -> bool:
    """Whether plain text is a table, as a spreadsheet saves one for "Unicode Text"."""
    return _plausibility(text[:_SAMPLE_CHARACTERS], "\t", header_strength)[0] > 1


def read_rows(path: Path, text: str, strength: Strength = header_strength) -> list[Row]:
    sample = text[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda mark: _plausibility(sample, mark, strength))
    if text.count(separator) > _MAX_CELLS:
        raise FileError(path, f"the table has more than the limit of {_MAX_CELLS:,} cells")
    if separator != "\t":
        return list(_rows(path, text, separator))
    # Only spreadsheets quote TSV. Elsewhere a quotation mark belongs to the dialogue, and
    # taking it for quoting either fails or swallows the next row.
    with suppress(FileError):
        rows = list(_rows(path, text, separator))
        if not any("\n" in cell and "\t" in cell for row in rows for cell in row.cells):
            return rows
    return list(_rows(path, text, separator, quote=None))


def _plausibility(sample: str, separator: str, strength: Strength) -> tuple[int, int]:
    """How well it brings out a header, and failing that, rows of one width."""
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    head = list(islice(filter(any, rows), HEAD_ROWS))
    widths = Counter(len(cells) for cells in head if len(cells) > 1)
    return max(map(strength, head), default=0), max(widths.values(), default=0)


def _rows(path: Path, text: str, separator: str, quote: str | None = '"') -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    number = count = 0
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                check_row_count(path, count := count + 1)
                yield _row(number, cells[:MAX_COLUMNS])
    except csv.Error as error:
        cause = f"a cell is too long, or its quotation marks do not pair up ({error})"
        raise FileError(path, cause, f"row {number + 1}") from error


def _row(number: int, cells: list[str]) -> Row:
    """Without the apostrophes that keep a spreadsheet from taking text for a formula."""
    literal = tuple(
        column
        for column, cell in enumerate(cells)
        if cell.startswith("'") and NEEDS_APOSTROPHE.match(cell)
    )
    for column in literal:
        cells[column] = cells[column][1:]
    return Row(number, [cell.strip() for cell in cells], literal)
