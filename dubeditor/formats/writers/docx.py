"""The recording script as a Word document."""

import io
from copy import deepcopy
from datetime import UTC, datetime

from docx import Document as new_document
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.table import _Row

from dubeditor.formats.writers import recording
from dubeditor.formats.writers.events import DubbingScript
from dubeditor.formats.writers.recording import MARGIN_MM, PAGE_MM, Column, Grid

_RIGHT_TO_LEFT = ("ar", "fa")
_MAX_PROPERTY_CHARACTERS = 255


def write(script: DubbingScript) -> bytes:
    document = new_document()
    _set_up(document, script.title)
    document.add_heading(script.title, level=1)
    document.add_paragraph(recording.summary(script))
    _add_grid(document, recording.line_counts(script))
    document.add_paragraph()
    _add_grid(document, recording.dialogue(script))
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _set_up(document: Document, title: str) -> None:
    about = document.core_properties
    about.title, about.author, about.comments = title[:_MAX_PROPERTY_CHARACTERS], "dubeditor", ""
    about.created = about.modified = datetime.now(UTC)
    document.styles["Normal"].font.name = "Arial"
    page = document.sections[0]
    page.orientation = WD_ORIENT.LANDSCAPE
    page.page_width, page.page_height = map(Mm, PAGE_MM)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN_MM)
    page.footer_distance = Mm(MARGIN_MM / 2)
    footer = page.footer.paragraphs[0]
    footer.add_run(f"{title} · ")
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _add_grid(document: Document, grid: Grid) -> None:
    table = document.add_table(0, len(grid.columns), "Table Grid")
    table.autofit = False
    for column, ours in zip(table.columns, grid.columns, strict=True):
        column.width = Mm(ours.width_mm)
    headings = [Column(column.heading, column.width_mm, bold=True) for column in grid.columns]
    header, model = table.add_row(), table.add_row()
    _format(header, headings, "w:tblHeader")  # repeated on every page
    _format(model, grid.columns, "w:cantSplit")  # no page turn in the middle of a line
    # Copying one formatted row is many times faster than formatting each.
    for texts in grid.rows:
        row = deepcopy(model._tr)
        for run, text in zip(list(row.iter(qn("w:r"))), texts, strict=True):
            run.text = text
        table._tbl.append(row)
    table._tbl.remove(model._tr)


def _format(row: _Row, columns: list[Column], flag: str) -> None:
    row._tr.get_or_add_trPr().append(OxmlElement(flag))
    for cell, column in zip(row.cells, columns, strict=True):
        paragraph = cell.paragraphs[0]
        run = paragraph.add_run(column.heading)
        run.font.size, run.font.bold = Pt(column.points), column.bold
        if column.language.partition("-")[0] in _RIGHT_TO_LEFT:
            paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
            run.font.rtl = True
        paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = Pt(3)
        if column.language:
            # Word picks the spelling checker, and the font for Chinese or Korean, by these.
            scripts = {qn(name): column.language for name in ("w:val", "w:eastAsia", "w:bidi")}
            run._r.get_or_add_rPr().append(OxmlElement("w:lang", scripts))
