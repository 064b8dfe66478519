"""The rows of an XLSX workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

import openpyxl
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_FILE_BYTES, clean
from dubeditor.formats.table.rows import MAX_COLUMNS, Row, check_row_count

MAX_UNPACKED_BYTES = 64 * 2**20
MAX_PARTS = 1_000
MAX_TAGS = 3_000_000
MAX_DEPTH = 64
MAX_ROW_NUMBERS = 200_000  # over all sheets, empty rows included

_LAST_EPOCH = 1904  # a time without a date can come with the year that its workbook counts from


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return _sheets(path, file, _survey(path, file))
    except FileError:
        raise
    except Exception as error:  # openpyxl fails on damage with whatever the damage leads to
        if isinstance(error, OSError) and error.filename:
            raise FileError(path, f"cannot be read ({error.strerror})") from error
        cause = "this is not an XLSX workbook, or it is damaged or protected by a password"
        raise FileError(path, cause) from error


def _survey(path: Path, file: IO[bytes]) -> dict[str, list[str]]:
    """Check the limits. Gives each part's merged ranges, which openpyxl drops when it streams."""
    merges = {}

    def check(amount: int, limit: int, unit: str) -> None:
        if amount > limit:
            raise FileError(path, f"the workbook has more than the limit of {limit:,} {unit}")

    check(path.stat().st_size, MAX_FILE_BYTES, "bytes")
    with zipfile.ZipFile(file) as package:
        parts = package.infolist()
        check(len(parts), MAX_PARTS, "parts")
        check(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes unpacked")
        tags = 0
        for part in parts:
            # Only deflation stops at a size, which matters when the declared one is false.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with package.open(part) as packed:
                data = packed.read(part.file_size + 1)
            check(tags := tags + data.count(b"<"), MAX_TAGS, "XML tags")
            check_row_count(path, data.count(b"</row>"))
            merges[part.filename] = _survey_xml(path, data)
    return merges


def _survey_xml(path: Path, data: bytes) -> list[str]:
    merges = []
    depth = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if tag.endswith("mergeCell"):
            merges.append(attributes["ref"])
        if (depth := depth + 1) > MAX_DEPTH:
            raise FileError(path, f"its XML is nested deeper than the limit of {MAX_DEPTH}")

    def leave(_: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_entity(*_: object) -> None:
        raise FileError(path, "its XML declares entities, which no workbook needs")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.EntityDeclHandler = refuse_entity
    with suppress(expat.ExpatError):  # a picture, or damage that matters only if the part is read
        parser.Parse(data, True)
    return merges


def _sheets(path: Path, file: IO[bytes], merges: dict[str, list[str]]) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    seen = 0
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        sheet: Any
        for sheet in book.worksheets:
            rows = {}
            for row in _rows(sheet):
                if (seen := seen + 1) > MAX_ROW_NUMBERS:
                    cause = f"its sheets run past the limit of {MAX_ROW_NUMBERS:,} rows"
                    raise FileError(path, cause)
                if any(row.cells):
                    rows[row.number] = row
            if rows:
                _spread(rows, merges[sheet._worksheet_path])
                sheets[sheet.title] = list(rows.values())
    return sheets


def _spread(rows: dict[int, Row], merges: list[str]) -> None:
    """Tell each row the cells that are merged down into it."""
    last = max(rows)
    reached: dict[int, int] = {}  # by column, so that overlapping ranges cost nothing more
    for area in sorted(map(CellRange, merges), key=lambda area: area.min_row):
        column, top = area.min_col - 1, area.min_row
        if top in rows and top > reached.get(column, 0) and (text := rows[top].cell(column)):
            reached[column] = area.max_row
            for number in rows.keys() & range(top + 1, min(area.max_row, last) + 1):
                rows[number].merged[column] = text


def _rows(sheet: Any) -> Iterator[Row]:
    if sheet.sheet_state == "visible":
        sheet.reset_dimensions()  # some programs declare a size that cuts rows off
        for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
            texts = ["" if cell.value is None else _text(cell) for cell in cells]
            literal = (n for n, text in enumerate(texts) if text and _is_literal(cells[n]))
            yield Row(number, texts, tuple(literal))


def _is_literal(cell: Any) -> bool:
    return bool(cell.data_type == "s" and cell.number_format == "@")


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        if value.time() == time.min and value.year > _LAST_EPOCH:
            return value.date().isoformat()  # a typed "May 4"
        value = value.time()
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, ms = divmod(round(value / timedelta(milliseconds=1)), 60_000)
        clock = f"{minutes // 60:02}:{minutes % 60:02}"
        # A spreadsheet stores a typed 01:23 as hours and minutes, and shows it as it was typed.
        typed = ms == 0 and "s" not in cell.number_format.lower()
        return clock if typed else f"{clock}:{ms / 1000:06.3f}"
    if type(value) in (int, float):
        scale, sign = (100, "%") if cell.number_format.endswith("%") else (1, "")
        return f"{value * scale:.6f}".rstrip("0").removesuffix(".") + sign
    return clean(unescape(str(value))).strip()
