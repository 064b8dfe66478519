"""Rows of text as CSV and XLSX, in which a spreadsheet takes nothing for a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

lazy from openpyxl import Workbook
lazy from openpyxl.cell import WriteOnlyCell
lazy from openpyxl.styles import Alignment, Font
lazy from openpyxl.utils import get_column_letter

from dubeditor.formats.table.rows import NEEDS_APOSTROPHE

Headings = Mapping[str, int]  # with their columns' widths, in characters
Rows = Sequence[Sequence[str]]

# A workbook reads "_x0041_" as "A", unless the first underscore is itself written that way.
_CODE_POINT = re.compile(r"_(?=x[\da-fA-F]{4}_)")


def csv_table(headings: Headings, rows: Rows) -> bytes:
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_ALL).writerows(
        [f"'{text}" if NEEDS_APOSTROPHE.match(text) else text for text in row]
        for row in (headings, *rows)
    )
    return output.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a code page


def xlsx_table(headings: Headings, rows: Rows, title: str, sheet_name: str) -> bytes:
    workbook = Workbook(write_only=True)
    workbook.properties.title, workbook.properties.creator = title, "dubeditor"
    sheet = workbook.create_sheet(sheet_name)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(rows) + 1}"
    for column, width in enumerate(headings.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    wrapped = Alignment(vertical="top", wrap_text=True)
    for index, row in enumerate((headings, *rows)):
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
