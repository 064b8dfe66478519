"""Dialogue lists for spreadsheets: CSV and XLSX."""

import csv
import io
import re
from collections.abc import Iterator

from dubeditor.formats.table.rows import NEEDS_APOSTROPHE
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
# A workbook reads "_x0041_" as "A", unless the first underscore is itself written that way.
_CODE_POINT = re.compile(r"_(?=x[\da-fA-F]{4}_)")


def write_csv(script: DubbingScript) -> bytes:
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_ALL).writerows(
        [f"'{text}" if NEEDS_APOSTROPHE.match(text) else text for text in row]
        for row in _rows(script)
    )
    return output.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a code page


def write_xlsx(script: DubbingScript) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    workbook.properties.title, workbook.properties.creator = script.title, "dubeditor"
    sheet = workbook.create_sheet("Dialogue")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(_COLUMNS))}{len(script.events) + 1}"
    for column, width in enumerate(_COLUMNS.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    wrapped = Alignment(vertical="top", wrap_text=True)
    for index, row in enumerate(_rows(script)):
        cells = [WriteOnlyCell(sheet, _CODE_POINT.sub("_x005F_", text)) for text in row]
        for cell in cells:
            # Text now, and still text after someone has edited the cell.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
            if index == 0:
                cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.append(cells)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _rows(script: DubbingScript) -> Iterator[list[str]]:
    """Times are in milliseconds, since a table has nowhere to state a frame rate."""
    yield list(_COLUMNS)
    for event in script.events:
        times = [clock(ms) if script.timed else "" for ms in (event.start_ms, event.end_ms)]
        yield [*times, event.character, event.on_screen, event.source, event.dub, event.note]
