"""The recording script as a PDF, with its font embedded."""

import io
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from dubeditor.errors import DubError
from dubeditor.formats.writers import recording
from dubeditor.formats.writers.events import DubbingScript
from dubeditor.formats.writers.recording import MARGIN_MM, PAGE_MM, Grid
from dubeditor.paths import RESOURCES

# In points, from the bottom left corner.
_WIDTH, _HEIGHT = (side * mm for side in PAGE_MM)
_MARGIN = MARGIN_MM * mm
_PADDING = 4


def write(script: DubbingScript) -> bytes:
    output = io.BytesIO()
    language = script.settings.engine.target_language
    canvas = Canvas(output, (_WIDTH, _HEIGHT), lang=language)
    canvas.setTitle(script.title)
    canvas.setAuthor("dubeditor")
    pages = _Pages(canvas, script.title)
    pages.add_text(_paragraph(script.title, _style(16, bold=True)))
    pages.add_text(_paragraph(recording.summary(script), _style(10)))
    pages.add_grid(recording.line_counts(script))
    pages.add_grid(recording.dialogue(script))
    pages.turn()
    canvas.save()
    return output.getvalue()


class _Pages:
    """Rows are laid out here because ReportLab's tables take time in the square of their length."""

    def __init__(self, canvas: Canvas, title: str) -> None:
        self._canvas, self._title = canvas, title
        self._top = _HEIGHT - _MARGIN  # of the room that is left

    def turn(self) -> None:
        self._canvas.setFont(_font(False).fontName, 8)
        footer = f"{self._title} · {self._canvas.getPageNumber()}"
        self._canvas.drawString(_MARGIN, _MARGIN / 2, footer)
        self._canvas.showPage()
        self._top = _HEIGHT - _MARGIN

    def add_text(self, text: Paragraph) -> None:
        self._top -= text.wrap(_WIDTH - 2 * _MARGIN, _HEIGHT)[1]
        text.drawOn(self._canvas, _MARGIN, self._top)

    def add_grid(self, grid: Grid) -> None:
        widths = [column.width_mm * mm for column in grid.columns]
        styles = [_style(column.points, column.bold) for column in grid.columns]
        header = [_paragraph(column.heading, _style(9, bold=True)) for column in grid.columns]
        header_height = _height(header, widths)
        self._top -= 5 * mm
        rows = (list(map(_paragraph, texts, styles, strict=True)) for texts in grid.rows)
        tallest = _HEIGHT - 2 * _MARGIN - header_height
        pieces = (piece for row in rows for piece in _pieces(row, widths, tallest))
        for index, (row, height) in enumerate(pieces):
            full = self._top - height - (header_height if index == 0 else 0) < _MARGIN
            if full:
                self.turn()
            if full or index == 0:
                self._draw(header, widths, header_height, rule=1)
            self._draw(row, widths, height, rule=0.25)

    def _draw(
        self, row: Sequence[Flowable], widths: list[float], height: float, rule: float
    ) -> None:
        left = _MARGIN
        for cell, width in zip(row, widths, strict=True):
            cell.drawOn(self._canvas, left + _PADDING, self._top - _PADDING - cell.height)
            left += width
        self._top -= height
        self._canvas.setLineWidth(rule)
        self._canvas.line(_MARGIN, self._top, left, self._top)


def _pieces(
    row: Sequence[Flowable], widths: list[float], tallest: float
) -> Iterator[tuple[Sequence[Flowable], float]]:
    """A row stays whole, so that no page is turned in mid-line, unless no page could hold it."""
    while (height := _height(row, widths)) > tallest:
        parts = [
            [
                *cell.split(width - 2 * _PADDING, tallest - 2 * _PADDING),
                Paragraph(""),
                Paragraph(""),
            ]
            for cell, width in zip(row, widths, strict=True)
        ]
        first, row = [part[0] for part in parts], [part[1] for part in parts]
        yield first, _height(first, widths)
    yield row, height


def _height(row: Sequence[Flowable], widths: list[float]) -> float:
    """Also breaks each cell into lines, which drawing needs."""
    cells = zip(row, widths, strict=True)
    return max(cell.wrap(width - 2 * _PADDING, _HEIGHT)[1] for cell, width in cells) + 2 * _PADDING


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
