"""Paints one line on the band: its name, its source, its marks and its dub."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QTextLayout, QTextOption

from dubeditor.fit.lips import Mark, MarkKind
from dubeditor.ui.kit.painting import paint_pill
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import qt_position
from dubeditor.ui.timeline.blocks import blend
from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.video.band.lettering import Passage, Run, closures, is_met, runs_backwards

_EM = 64  # pixels; outlines are taken at this size, and scaled
_SPACE = 0.26  # of an em
_WIDEST = 1.55  # times its own width; a word held much longer than that trails a line
_SQUEEZED = 0.72  # of its own width; a phrase narrower than that gets smaller letters
_SMALLEST = 0.68  # of the row's letters
_TALLEST = 74  # pixels, for a line that has the band to itself
_ROOM_FOR_SOURCE = 42  # pixels


@dataclass(frozen=True, slots=True)
class Outline:
    """Text as a shape, which unlike glyphs can be stretched and moved by parts of a pixel."""

    path: QPainterPath
    width: float
    edges: tuple[float, ...]  # the x before each character, and after the last


@lru_cache(maxsize=512)
def outline_of(text: str, family: str, weight: QFont.Weight) -> Outline:
    font = QFont(family, weight=weight)
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    layout = QTextLayout(text, font)
    layout.setTextOption(QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute))
    layout.beginLayout()
    line = layout.createLine()
    line.setNumColumns(qt_position(text, len(text)))
    layout.endLayout()
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)  # joined letters overlap
    for run in layout.glyphRuns():
        face = run.rawFont()
        for glyph, place in zip(run.glyphIndexes(), run.positions(), strict=True):
            path.addPath(face.pathForGlyph(glyph).translated(place.x(), place.y() - line.ascent()))
    cursors = (line.cursorToX(qt_position(text, index)) for index in range(len(text) + 1))
    edges = tuple(cast(tuple[float, int], cursor)[0] for cursor in cursors)
    return Outline(path, max(1, line.naturalTextWidth()), edges)


@dataclass(frozen=True, slots=True)
class _Row:
    """How one language is set."""

    baseline: float
    em: float
    weight: QFont.Weight
    colour: QColor
    side: int  # of the rail: -1 is above


class Strip:
    """One track of the band, for one painting. A scale with a negative step runs to the right."""

    def __init__(self, painter: QPainter, scale: Scale, area: QRectF, family: str) -> None:
        self._painter, self._scale, self._family = painter, scale, family
        self._scheme = scheme = colours()
        height = min(area.height(), _TALLEST)
        top = area.center().y() - height / 2
        self._full = height >= _ROOM_FOR_SOURCE
        self._name_em = min(10.5, max(8.0, 0.19 * height))
        self._name_y = top + self._name_em + 0.5
        self._top = self._name_y + (3 if height > 60 else 1.5)
        self._bottom = top + height - 2
        room = self._bottom - self._top
        self._rail = self._top + 0.42 * room if self._full else self._top
        self._reach = min(6.0, 0.12 * room)
        source_em = min(13.0, 0.29 * room)
        dub_em = min(20.0, 0.42 * room) if self._full else 0.8 * room
        source_y = self._rail - self._reach - 0.2 * source_em
        dub_y = self._bottom - 0.27 * dub_em
        self._source = _Row(source_y, source_em, QFont.Weight.Normal, QColor(scheme.muted), -1)
        self._dub = _Row(dub_y, dub_em, QFont.Weight.Medium, QColor(scheme.text), 1)

    def paint(self, passages: Sequence[Passage], name: str, colour: QColor, current: bool) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        first, last = passages[0].phrase, passages[-1].phrase
        whole = self._span(first.start_ms, last.end_ms)
        self._paint_name(name, whole, colour)
        rail = QRectF(whole.left(), self._rail - 0.5, whole.width(), 1)
        self._painter.fillRect(rail, blend(colour, 0.3))
        for passage in passages:
            span = self._span(passage.phrase.start_ms, passage.phrase.end_ms)
            if span.right() > self._scale.left and span.left() < self._scale.right:
                self._paint_passage(passage, span, colour, current)

    @property
    def _mirrored(self) -> bool:
        return self._scale.ms_per_pixel < 0

    def _span(self, start_ms: float, end_ms: float) -> QRectF:
        left, right = sorted(map(self._scale.x_of, (start_ms, end_ms)))
        return QRectF(left, self._top, right - left, self._bottom - self._top)

    def _paint_name(self, name: str, span: QRectF, colour: QColor) -> None:
        """It waits at the band's edge for as long as its line is passing."""
        outline = outline_of(name, self._family, QFont.Weight.Bold)
        size = self._name_em / _EM
        width = min(outline.width * size, span.width())
        if self._mirrored:
            x = max(min(span.right(), self._scale.right - 4) - width - 2, span.left())
        else:
            x = min(max(span.left(), self._scale.left + 4) + 2, span.right() - width)
        self._painter.save()
        self._painter.translate(x, self._name_y)
        self._painter.scale(width / outline.width, size)
        self._painter.fillPath(outline.path, colour)
        self._painter.restore()

    def _paint_passage(self, passage: Passage, span: QRectF, colour: QColor, current: bool) -> None:
        painter, phrase = self._painter, passage.phrase
        paint_pill(
            painter, span.adjusted(0.5, 0, -0.5, 0), blend(colour, 0.14 if current else 0.07), 3
        )
        if phrase.too_fast:
            foot = QRectF(span.left() + 1, span.bottom() - 2, span.width() - 2, 2)
            paint_pill(painter, foot, QColor(self._scheme.bad), 1)
        self._paint_row(passage.dub, phrase.text, span, self._dub, closures(passage.source))
        if self._full:
            rail = QRectF(span.left(), self._rail - 0.5, span.width(), 1)
            painter.fillRect(rail, blend(colour, 0.4))
            self._paint_row(
                passage.source, phrase.source, span, self._source, closures(passage.dub)
            )

    def _paint_row(
        self, runs: Sequence[Run], text: str, span: QRectF, row: _Row, others: Sequence[float]
    ) -> None:
        """`others` are the closures of the other language."""
        shown = [run for run in runs if self._is_in_view(run)]
        if runs and runs_backwards(text) != self._mirrored:
            # Word by word it would read backwards.
            lettered = runs = [Run(text, runs[0].start_ms, runs[-1].end_ms)]
        else:
            lettered = shown
        ems = sum(self._outline(run, row).width / _EM + _SPACE for run in runs)
        em = max(_SMALLEST * row.em, min(row.em, span.width() / (_SQUEEZED * ems or 1)))
        for run in lettered:
            self._paint_run(run, row, em, others)
        for run in shown if self._full else ():
            for mark in run.marks:
                self._paint_mark(mark, run.time_of(mark), row.side, others)

    def _is_in_view(self, run: Run) -> bool:
        span = self._span(run.start_ms, run.end_ms)
        return span.right() > self._scale.left and span.left() < self._scale.right

    def _outline(self, run: Run, row: _Row) -> Outline:
        return outline_of(run.text, self._family, row.weight)

    def _paint_run(self, run: Run, row: _Row, em: float, others: Sequence[float]) -> None:
        painter, outline = self._painter, self._outline(run, row)
        room = self._span(run.start_ms, run.end_ms)
        gap = min(_SPACE * em * 0.6, room.width() / 7)
        room.adjust(gap, 0, -gap, 0)
        width = min(room.width(), _WIDEST * outline.width * em / _EM)
        left = room.right() - width if self._mirrored else room.left()
        if (held := room.width() - width - 3) > 1.5 * em:
            x = room.left() if self._mirrored else room.right() - held
            painter.fillRect(QRectF(x, row.baseline - 1, held, 1), QColor(self._scheme.faint))
        painter.save()
        painter.translate(left, row.baseline)
        painter.scale(width / outline.width, em / _EM)
        painter.fillPath(outline.path, row.colour if run.spoken else QColor(self._scheme.muted))
        for mark in run.marks:
            if mark.kind is MarkKind.CLOSURE:
                start, end = sorted((outline.edges[mark.start], outline.edges[mark.end]))
                painter.setClipRect(QRectF(start, -2 * _EM, end - start, 4 * _EM))
                painter.fillPath(outline.path, self._closure_colour(run.time_of(mark), others))
        painter.restore()

    def _closure_colour(self, ms: float, others: Sequence[float]) -> QColor:
        return QColor(self._scheme.good if is_met(ms, others) else self._scheme.warning)

    def _paint_mark(self, mark: Mark, ms: float, side: int, others: Sequence[float]) -> None:
        """Each is half a shape, which the other language's completes where they line up."""
        painter, x, reach = self._painter, self._scale.x_of(ms), self._reach
        if mark.kind is MarkKind.CLOSURE:
            bar = QRectF(x - 2, self._rail, 4, side * reach).normalized()
            painter.fillRect(bar, self._closure_colour(ms, others))
        else:
            size = 0.7 * reach
            corners = ((-size, 0), (size, 0), (0, side * size))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._scheme.muted))
            painter.drawPolygon([QPointF(x + dx, self._rail + dy) for dx, dy in corners])
