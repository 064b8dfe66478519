"""Everything that the timeline shows at one scroll position: where it lies, and its painting."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QSize
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from dubeditor.media.findings import Findings
from dubeditor.script.timecode import timecode
from dubeditor.ui.kit.painting import CENTRE, paint_pill, paint_text, scaled
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.session import Session
from dubeditor.ui.timeline.blocks import SMALL, BlockPainter, blend
from dubeditor.ui.timeline.dragging import Drag, Grip
from dubeditor.ui.timeline.lanes import Lane, lane_at, place_of
from dubeditor.ui.timeline.ruler import paint_cuts, paint_ruler, paint_waveform
from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.timeline.spotting import Spot, Spotting

NAMES_WIDTH = 116
RULER_HEIGHT = 20
HEAD_HEIGHT = 58  # the ruler and the waveform
NOBODY = "No character"
_GRIP = 6  # pixels on either side of an edge
_NARROWEST_WITH_EDGES = 12  # pixels


@dataclass(frozen=True, slots=True)
class Sheet:
    session: Session
    spotting: Spotting
    size: QSize
    font: QFont
    scale: Scale
    lanes: list[Lane]
    origin: int  # the y of the first lane's top

    @property
    def sound_rect(self) -> QRect:
        return QRect(NAMES_WIDTH, RULER_HEIGHT, self._width, HEAD_HEIGHT - RULER_HEIGHT)

    def lane_at(self, y: float) -> Lane | None:
        return lane_at(self.lanes, y - self.origin) if y >= HEAD_HEIGHT else None

    def grip_at(self, point: QPointF) -> tuple[Spot, Grip] | None:
        """Of two lines that touch, the one that the pointer is inside."""
        lane, scale, x = self.lane_at(point.y()), self.scale, point.x()
        if lane is None or x < NAMES_WIDTH:
            return None
        track = lane.tracks[int(point.y() - self.origin - lane.top) // lane.track_height]
        near = track.within(scale.ms_at(x - _GRIP), scale.ms_at(x + _GRIP))
        spots, ms = [self.spotting.spots[track.rows[index]] for index in near], scale.ms_at(x)
        if not spots:
            return None
        spot = min(spots, key=lambda spot: max(spot.start_ms - ms, ms - spot.end_ms))
        left, right = scale.x_of(spot.start_ms), scale.x_of(spot.end_ms)
        inside = min(_GRIP, (right - left) / 4)
        if right - left < _NARROWEST_WITH_EDGES or left + inside < x < right - inside:
            return spot, Grip.BODY
        return spot, Grip.START if x <= left + inside else Grip.END

    def paint(
        self, painter: QPainter, findings: Findings, frame_ms: float | None, severities: list[int]
    ) -> None:
        """All that stands still while the media plays or a line is dragged."""
        height = self.size.height()
        self._paint_names(painter)
        painter.setClipRect(NAMES_WIDTH, 0, self._width, height)
        painter.setFont(scaled(self.font, SMALL))
        paint_ruler(painter, QRect(NAMES_WIDTH, 0, self._width, RULER_HEIGHT), self.scale, frame_ms)
        painter.fillRect(self.sound_rect, QColor(colours().window))
        current = self.spotting.spots[self.session.row]
        blocks = self._blocks(painter)
        span = blocks.rect_of(current.start_ms, current.end_ms, 0)
        span.setTop(RULER_HEIGHT)
        span.setBottom(HEAD_HEIGHT - 1)
        painter.fillRect(span, blend(colours().accent, 0.2))
        paint_waveform(painter, self.sound_rect, self.scale, findings.peaks or b"")
        if findings.picture:
            below_ruler = QRect(NAMES_WIDTH, RULER_HEIGHT, self._width, height)
            paint_cuts(painter, below_ruler, self.scale, findings.picture.cuts)
        painter.setClipRect(NAMES_WIDTH, HEAD_HEIGHT, self._width, height)
        for lane in self.lanes:
            for track, top in lane.tracks_between(HEAD_HEIGHT - self.origin, height - self.origin):
                blocks.paint_track(track, top + self.origin, self.session, severities)
        if (place := place_of(self.lanes, current)) is not None:
            blocks.paint_outline(
                blocks.rect_of(current.start_ms, current.end_ms, place + self.origin)
            )

    def paint_drag(self, painter: QPainter, drag: Drag) -> None:
        """The line where it would land, with its times, over a ghost of where it is."""
        spot, result, scheme = drag.spot, drag.result, colours()
        lane = next(lane for lane in self.lanes if lane.character == result.character)
        own = place_of(self.lanes, spot) if result.character == spot.character else None
        top = self.origin + (lane.top if own is None else own)
        blocks = self._blocks(painter)
        painter.setClipRect(NAMES_WIDTH, HEAD_HEIGHT, self._width, self.size.height())
        if (was := place_of(self.lanes, spot)) is not None:
            veil = QColor(scheme.card)
            veil.setAlphaF(0.75)
            ghost = blocks.rect_of(spot.start_ms, spot.end_ms, self.origin + was)
            painter.fillRect(ghost.adjusted(-1, -1, 1, 1), veil)
        rect = blocks.rect_of(result.start_ms, result.end_ms, top)
        blocks.paint_block(rect, self.session.line_at(spot.row), in_place=False)
        blocks.paint_outline(rect)
        painter.setClipRect(NAMES_WIDTH, 0, self._width, self.size.height())
        for x in (rect.left(), rect.right()):
            painter.fillRect(x, RULER_HEIGHT, 1, rect.top() - RULER_HEIGHT, QColor(scheme.accent))
        self._paint_label(painter, rect.right() if drag.grip is Grip.END else rect.left(), drag)

    @property
    def _width(self) -> int:
        return self.size.width() - NAMES_WIDTH

    def _blocks(self, painter: QPainter) -> BlockPainter:
        return BlockPainter(painter, self.scale, self.lanes[0].track_height, self.font)

    def _paint_names(self, painter: QPainter) -> None:
        scheme, width, height = colours(), self.size.width(), self.size.height()
        painter.fillRect(NAMES_WIDTH - 1, 0, 1, height, QColor(scheme.border))
        painter.fillRect(0, HEAD_HEIGHT - 1, width, 1, QColor(scheme.border))
        painter.setClipRect(0, HEAD_HEIGHT, width, height)
        painter.setFont(self.font)
        for lane in self.lanes:
            top, bottom = self.origin + lane.top, self.origin + lane.bottom
            if bottom > HEAD_HEIGHT and top < height:
                painter.fillRect(0, bottom - 1, width, 1, QColor(scheme.border))
                stripe = QRect(4, top + 5, 3, bottom - top - 11)
                paint_pill(painter, stripe, self.spotting.colour_of(lane.character), 1.5)
                room = QRect(13, top, NAMES_WIDTH - 18, lane.track_height)
                colour = scheme.text if lane.speaks and lane.character else scheme.muted
                paint_text(painter, room, lane.character or NOBODY, colour)

    def _paint_label(self, painter: QPainter, x: int, drag: Drag) -> None:
        font = scaled(self.font, SMALL)
        text = _describe(drag)
        width = QFontMetrics(font).horizontalAdvance(text) + 16
        left = max(NAMES_WIDTH, min(x - width // 2, self.size.width() - width))
        pill = QRect(left, 1, width, RULER_HEIGHT - 2)
        paint_pill(painter, pill, QColor(colours().accent), 4)
        painter.setFont(font)
        paint_text(painter, pill, text, colours().on_accent, CENTRE)


def _describe(drag: Drag) -> str:
    start, end, _, character = drag.result
    if character != drag.spot.character:
        return f"{drag.spot.character or NOBODY} → {character or NOBODY}"
    times = f"{timecode(start, 3)} – {timecode(end, 3)} · {(end - start) / 1000:.2f} s"
    return f"{times} · {drag.snap.name}" if drag.snap else times
