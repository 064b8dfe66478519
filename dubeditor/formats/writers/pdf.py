"""The recording script as a PDF, with its font embedded."""

import io
import unicodedata
from functools import cache
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, LongTable, Paragraph, SimpleDocTemplate, Spacer

from dubeditor.errors import DubError
from dubeditor.formats.writers import recording
from dubeditor.formats.writers.events import DubbingScript
from dubeditor.formats.writers.recording import MARGIN_MM, PAGE_MM, Grid
from dubeditor.paths import RESOURCES

_FRAME_PADDING = 6  # points; SimpleDocTemplate's own, inside the margins


def write(script: DubbingScript) -> bytes:
    def footer(canvas: Canvas, _: object) -> None:
        canvas.setFont(_font(False).fontName, 8)
        text = f"{script.title} · {canvas.getPageNumber()}"
        canvas.drawString(MARGIN_MM * mm, MARGIN_MM * mm / 2, text)

    story: list[Flowable] = [
        _paragraph(script.title, _style(16, bold=True)),
        _paragraph(recording.summary(script), _style(10)),
    ]
    for grid in (recording.line_counts(script), recording.dialogue(script)):
        story += [Spacer(0, 5 * mm), _table(grid)]
    output = io.BytesIO()
    margin = MARGIN_MM * mm - _FRAME_PADDING
    document = SimpleDocTemplate(
        output,
        pagesize=(PAGE_MM[0] * mm, PAGE_MM[1] * mm),
        leftMargin=margin,
        rightMargin=margin,
        topMargin=margin,
        bottomMargin=margin,
        title=script.title,
        author="dubeditor",
        lang=script.settings.engine.target_language,
    )
    document.build(story, onFirstPage=footer, onLaterPages=footer)
    return output.getvalue()


def _table(grid: Grid) -> LongTable:
    styles = [_style(column.points, column.bold) for column in grid.columns]
    header = [_paragraph(column.heading, _style(9, bold=True)) for column in grid.columns]
    rows = [list(map(_paragraph, row, styles)) for row in grid.rows]
    return LongTable(
        [header, *rows],
        colWidths=[column.width_mm * mm for column in grid.columns],
        style=[
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("BACKGROUND", (0, 0), (-1, 0), colors.Color(0.9, 0.9, 0.9)),
            ("LINEBELOW", (0, 0), (-1, -1), 0.25, colors.grey),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 5),
        ],
        repeatRows=1,
        splitInRow=1,  # only a row that is taller than a page
        hAlign="LEFT",
    )


def _paragraph(text: str, style: ParagraphStyle) -> Paragraph:
    """Refuses what would print as empty boxes, or with its letters unjoined and reversed."""
    glyphs = _font(style.name == "bold").face.charToGlyph
    for character in text:
        backwards = unicodedata.bidirectional(character) in ("R", "AL")
        if backwards or not (ord(character) in glyphs or character.isspace()):
            raise DubError(
                f"a PDF cannot show “{character}” in “{text[:40]}”; export .docx instead"
            )
    return Paragraph(escape(text).replace("\n", "<br/>"), style)


def _style(points: int, bold: bool = False) -> ParagraphStyle:
    name = "bold" if bold else "regular"
    return ParagraphStyle(
        name, fontName=_font(bold).fontName, fontSize=points, leading=points * 1.3
    )


@cache
def _font(bold: bool) -> TTFont:
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    font = TTFont(name, RESOURCES / "fonts" / f"{name}.ttf")
    registerFont(font)
    return font
