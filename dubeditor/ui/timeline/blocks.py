"""Lines as blocks, with as much detail as their width has room for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QPainter, QPen

from dubeditor.fit.line import FAR, NEAR, Line
from dubeditor.ui.kit.painting import RIGHT, misfit_colour, paint_icon, paint_text, scaled
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import signed
from dubeditor.ui.session import Session
from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.timeline.spotting import Track

SMALL = 0.82  # of the window's font
_MARGIN, _PADDING, _RADIUS = 3, 5, 4
_SLIVER = 14  # pixels; a narrower block is only a patch of colour
_GRAIN = 5  # pixels; slivers that start within this are painted as one
_ROOM_FOR_TEXT, _ROOM_FOR_FIT = 26, 64
_WORDS_BELOW_MS = 14  # for a pixel
_TIGHTEST = 0.55  # of a word's own width
_NO_DUB = -1


def severity(line: Line) -> int:
    """A distance from the budget that stands for all those of the same colour."""
    misfit = line.misfit
    return _NO_DUB if misfit is None else min(max(abs(misfit), NEAR), FAR + 1)


def blend(colour: str | QColor, share: float) -> QColor:
    """A tint on the card's colour. It is opaque, so nothing shows through the text on it."""
    top, card = QColor(colour), QColor(colours().card)
    channels = zip(top.getRgb()[:3], card.getRgb()[:3], strict=True)  # type: ignore[index]
    return QColor(*(round(share * own + (1 - share) * under) for own, under in channels))


class BlockPainter:
    """For one painting."""

    def __init__(self, painter: QPainter, scale: Scale, height: int, font: QFont) -> None:
        self._painter, self._scale, self._height = painter, scale, height
        self._font, self._small = font, scaled(font, SMALL)
        self._two_rows = 1.5 * QFontMetrics(font).height()
        self._scheme = colours()
        self._inks = {size: misfit_colour(size) for size in range(NEAR, FAR + 2)}
        self._inks[_NO_DUB] = self._scheme.faint

    def rect_of(self, start_ms: int, end_ms: int, top: int) -> QRect:
        """Cut off a little beyond the view, which a long line may outreach many times over."""
        scale = self._scale
        left = round(max(scale.x_of(start_ms), scale.left - 2 * _RADIUS))
        right = round(min(scale.x_of(end_ms), scale.right + 2 * _RADIUS))
        return QRect(left, top + _MARGIN, max(2, right - left), self._height - 2 * _MARGIN)

    def paint_track(
        self, track: Track, top: int, session: Session, severities: Sequence[int]
    ) -> None:
        """Of lines too close to tell apart, the worst fit shows."""
        scale, starts, ends = self._scale, track.starts, track.ends
        shown = track.within(scale.start_ms, scale.end_ms)
        sliver_ms, grain_ms = _SLIVER * scale.ms_per_pixel, _GRAIN * scale.ms_per_pixel
        slivers: dict[int, list[QRect]] = defaultdict(list)
        y, height = top + _MARGIN, self._height - 2 * _MARGIN
        index = shown.start
        while index < shown.stop:
            start, after = starts[index], index + 1
            if ends[index] - start >= sliver_ms:
                rect = self.rect_of(start, ends[index], top)
                self.paint_block(rect, session.line_at(track.rows[index]))
            else:
                after = bisect_left(ends, start + grain_ms, after, shown.stop)
                worst = max(map(severities.__getitem__, track.rows[index:after]))
                width = round((ends[after - 1] - start) / scale.ms_per_pixel)
                slivers[worst].append(QRect(round(scale.x_of(start)), y, width or 1, height))
            index = after
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(Qt.PenStyle.NoPen)
        for size, rects in sorted(slivers.items()):
            self._painter.setBrush(blend(self._inks[size], 0.6))
            self._painter.drawRects(rects)

    def paint_block(self, rect: QRect, line: Line, in_place: bool = True) -> None:
        """Words and pauses are left out of a block that is not `in_place`, as while dragged."""
        painter, ink = self._painter, self._inks[severity(line)]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(blend(ink, 0.5))
        painter.setBrush(blend(ink, 0.13))
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS)
        if rect.width() < _ROOM_FOR_TEXT:
            return
        room = rect.adjusted(_PADDING, 1, -_PADDING, -1)
        room.setLeft(max(room.left(), self._scale.left + _PADDING))
        room.setRight(min(room.right(), self._scale.right - _PADDING))
        if room.height() < self._two_rows:
            self._paint_dub(room, line, ink, for_want_of_dub=line.utterance.source)
            return
        upper = QRect(room.x(), room.y(), room.width(), round(0.55 * room.height()))
        self._paint_dub(upper, line, ink)
        painter.setFont(self._small)
        room.setTop(upper.bottom() + 1)
        if in_place:
            self._paint_source(room, line)
        else:
            paint_text(painter, room, line.utterance.source, self._scheme.muted)

    def paint_outline(self, rect: QRect) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(QPen(QColor(self._scheme.accent), 2))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRoundedRect(rect, _RADIUS, _RADIUS)

    def _paint_dub(self, room: QRect, line: Line, ink: str, for_want_of_dub: str = "") -> None:
        painter = self._painter
        if line.misfit is not None and room.width() >= _ROOM_FOR_FIT:
            painter.setFont(self._small)
            paint_text(painter, room, fit := signed(line.misfit), ink, RIGHT)
            room = room.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(fit) - 3, 0)
            if line.utterance.approved:
                tick = QRect(room.right() - 12, room.y(), 12, room.height())
                paint_icon(painter, tick, "check-circle", self._scheme.good, 12)
                room.setRight(tick.left() - 2)
        painter.setFont(self._font)
        colour = self._scheme.text if line.text else self._scheme.muted
        paint_text(painter, room, line.text or for_want_of_dub, colour)

    def _paint_source(self, room: QRect, line: Line) -> None:
        painter, scale, utterance = self._painter, self._scale, line.utterance

        def place(start_ms: int, end_ms: int) -> QRect:
            rect = self.rect_of(start_ms, end_ms, 0)
            return QRect(rect.x(), room.y(), rect.width(), room.height())

        for start, end in utterance.pauses:
            rest = place(start, end)
            painter.fillRect(rest, QColor(self._scheme.card))
            painter.fillRect(rest, QBrush(QColor(self._scheme.faint), Qt.BrushStyle.BDiagPattern))
        if not utterance.words or scale.ms_per_pixel > _WORDS_BELOW_MS:
            paint_text(painter, room, utterance.source, self._scheme.muted)
            return
        metrics, rule = painter.fontMetrics(), QColor(self._scheme.faint)
        for word in utterance.words:
            if word.end_ms < scale.start_ms or word.start_ms > scale.end_ms:
                continue
            rect = place(word.start_ms, word.end_ms)
            if word.start_ms > utterance.start_ms:
                painter.fillRect(rect.x(), rect.y() + 2, 1, rect.height() - 2, rule)
            rect.adjust(3, 0, -1, 0)
            # Squeezed, as a word cut short says nothing.
            squeeze = min(1, rect.width() / max(1, metrics.horizontalAdvance(word.text)))
            if squeeze >= _TIGHTEST:
                painter.save()
                painter.translate(rect.x(), rect.center().y() + metrics.xHeight() // 2 + 1)
                painter.scale(squeeze, 1)
                painter.setPen(QColor(self._scheme.muted))
                painter.drawText(0, 0, word.text)
                painter.restore()
