"""The timeline's picture: what it shows, how far it is zoomed, and what it follows."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.kit.painting import CENTRE, paint_pill, paint_text, scaled
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.session import Session
from dubeditor.ui.timeline.blocks import SMALL, severity
from dubeditor.ui.timeline.dragging import Drag
from dubeditor.ui.timeline.lanes import arrange, by_character, place_of
from dubeditor.ui.timeline.playhead import Playhead
from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.timeline.sheet import HEAD_HEIGHT, NAMES_WIDTH, RULER_HEIGHT, Sheet
from dubeditor.ui.timeline.spotting import Spotting
from dubeditor.ui.video.playback import Playback

CLOSEST_MS, FIRST_MS = 1, 10  # for a pixel
_LEAD = 0.2  # the share of the view that lies before what it turns to
_TAIL_MS = 2000  # after the last line, to drag it into
_KNOB = 5  # pixels to either side of the playhead


class Canvas(QAbstractScrollArea):
    """Its horizontal scroll bar counts milliseconds."""

    def __init__(
        self, session: Session, spotting: Spotting, playback: Playback, analysis: MediaAnalysis
    ) -> None:
        super().__init__()
        self.session, self.playback, self.analysis = session, playback, analysis
        self.spotting = spotting
        self.playhead = Playhead(playback, self)
        self.ms_per_pixel: float = FIRST_MS
        self.drag: Drag | None = None
        self.held = False  # by the mouse, under which nothing should shift
        self._cast = by_character(self.spotting.spots)
        self._severities: list[int] = []  # by row
        self._sheet: Sheet | None = None
        self._picture: QPixmap | None = None
        self._playhead_x: int | None = None
        self._rate(0, len(session.rows) - 1)
        self.setAccessibleName("Timeline")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCornerWidget(QWidget())
        # A bar that came and went would change the width, and with it the lanes that call for it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.spotting.changed.connect(self._recast)
        session.rows_replaced.connect(self._rate_all)
        session.rows_changed.connect(self._rate)
        session.moved.connect(self._follow_line)
        playback.changed.connect(self._measure)
        analysis.found.connect(self._redraw)
        analysis.progressed.connect(self.viewport().update)
        self.playhead.moved.connect(self._follow_playhead)

    @property
    def scale(self) -> Scale:
        start_ms = self.horizontalScrollBar().value()
        return Scale(start_ms, self.ms_per_pixel, NAMES_WIDTH, NAMES_WIDTH + self._width)

    @property
    def frame_ms(self) -> float | None:
        player, rate = self.playback.player, self.session.adaptation.settings.frame_rate
        if player and player.has_picture:
            return player.frame_ms
        return float(1000 / Fraction(rate)) if rate else None

    @property
    def sheet(self) -> Sheet:
        """The lanes keep their places for as long as a line is dragged."""
        if self._sheet is None:
            self._sheet = self._lay_out()
        scale, origin = self.scale, HEAD_HEIGHT - self.verticalScrollBar().value()
        return replace(self._sheet, scale=scale, origin=origin)

    def sizeHint(self) -> QSize:
        tracks = max(2, min(len(self._cast), 3))
        wanted = HEAD_HEIGHT + tracks * self._track_height + 12
        return QSize(800, min(wanted, self.window().height() // 5))  # the table keeps some rows

    def minimumSizeHint(self) -> QSize:
        return QSize(3 * NAMES_WIDTH, HEAD_HEIGHT + self._track_height + 12)

    def zoom(self, factor: float, x: float | None = None) -> None:
        """About `x`; or else the playhead, the current line or the middle, whichever is in view."""
        scale = self.scale
        if x is None:
            line_ms = self.spotting.spots[self.session.row].start_ms
            shown = (ms for ms in (self.playhead.ms, line_ms) if ms is not None and scale.shows(ms))
            x = scale.x_of(next(shown, (scale.start_ms + scale.end_ms) / 2))
        self.ms_per_pixel = max(CLOSEST_MS, min(self.ms_per_pixel / factor, self._widest_ms))
        self._measure()
        self.scroll_to(scale.ms_at(x) - (x - NAMES_WIDTH) * self.ms_per_pixel)

    def scroll_to(self, start_ms: float) -> None:
        self.horizontalScrollBar().setValue(round(start_ms))

    def show_drag(self, drag: Drag | None) -> None:
        self.drag = drag
        self.viewport().update()
        if drag is None:
            self._redraw()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._redraw(lanes=bool(dx))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()
        self._follow_line()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._redraw()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, ratio = self.sheet, self.devicePixelRatioF()
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap(sheet.size * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(QColor(colours().card))
            with QPainter(self._picture) as painter:
                sheet.paint(painter, self.analysis.findings, self.frame_ms, self._severities)
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._picture)
            self._paint_state(painter, sheet.sound_rect)
            self._paint_playhead(painter)
            if self.drag:
                sheet.paint_drag(painter, self.drag)

    @property
    def state(self) -> str:
        """What the analysis is doing, or why there is no waveform."""
        if activity := self.analysis.activity:
            return f"{activity} · {self.analysis.progress:.0%}"
        if self.playback.media is None:
            return "No video or audio"
        return "No sound" if self.analysis.findings.peaks == b"" else ""

    @property
    def _width(self) -> int:
        return max(1, self.viewport().width() - NAMES_WIDTH)

    @property
    def _track_height(self) -> int:
        return 2 * self.fontMetrics().height() + 5

    @property
    def _end_ms(self) -> int:
        player = self.playback.player
        return max(self.spotting.end_ms + _TAIL_MS, player.duration_ms if player else 0)

    @property
    def _widest_ms(self) -> float:
        return max(FIRST_MS, self._end_ms / self._width)

    def _lay_out(self) -> Sheet:
        size, scale = self.viewport().size(), self.scale
        room = size.height() - HEAD_HEIGHT
        lanes = arrange(self._cast, scale, self._track_height, room)
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, lanes[-1].bottom - room))
        bar.setPageStep(room)
        bar.setSingleStep(self._track_height // 3)
        return Sheet(self.session, self.spotting, size, self.font(), scale, lanes, HEAD_HEIGHT)

    def _redraw(self, lanes: bool = True) -> None:
        self._picture = None
        if lanes and not self.drag:
            self._sheet = None
        self.viewport().update()

    def _measure(self) -> None:
        self.ms_per_pixel = min(self.ms_per_pixel, self._widest_ms)
        bar, page_ms = self.horizontalScrollBar(), ceil(self._width * self.ms_per_pixel)
        bar.setRange(0, max(0, self._end_ms - page_ms))
        bar.setPageStep(page_ms)
        bar.setSingleStep(max(1, page_ms // 30))
        self._redraw()

    def _recast(self) -> None:
        self.drag = None  # it held a row that may now be another line's
        self._cast = by_character(self.spotting.spots)
        self._measure()

    def _rate_all(self) -> None:
        self._severities.clear()
        self._rate(0, len(self.session.rows) - 1)

    def _rate(self, first: int, last: int) -> None:
        lines = map(self.session.line_at, range(first, last + 1))
        self._severities[first : last + 1] = map(severity, lines)
        self._redraw(lanes=False)

    def _follow_line(self) -> None:
        self._redraw()
        if self.held or not self.isVisible():
            return
        spot, scale = self.spotting.spots[self.session.row], self.scale
        if not (scale.shows(spot.start_ms) and scale.shows(spot.end_ms)):
            page_ms = scale.end_ms - scale.start_ms
            spare_ms = max(0, page_ms - (spot.end_ms - spot.start_ms))
            self.scroll_to(spot.start_ms - min(_LEAD * page_ms, spare_ms / 2))
        lanes, bar = self.sheet.lanes, self.verticalScrollBar()
        if (top := place_of(lanes, spot)) is not None:
            # As far up as it can be, where those who speak in view are.
            bar.setValue(top + lanes[0].track_height - bar.pageStep())

    def _follow_playhead(self) -> None:
        """Whoever scrolls away while it plays is left to look."""
        ms, scale = self.playhead.ms, self.scale
        follows = self._playhead_x is not None or not self.playhead.playing
        if ms is not None and follows and not self.held and not scale.shows(ms):
            self.scroll_to(ms - _LEAD * (scale.end_ms - scale.start_ms))
        for x in (self._playhead_x, self._place_playhead()):
            if x is not None:
                self.viewport().update(x - _KNOB - 1, 0, 2 * _KNOB + 3, self.height())

    def _place_playhead(self) -> int | None:
        ms, scale = self.playhead.ms, self.scale
        self._playhead_x = round(scale.x_of(ms)) if ms is not None and scale.shows(ms) else None
        return self._playhead_x

    def _paint_playhead(self, painter: QPainter) -> None:
        if (x := self._place_playhead()) is not None:
            colour, tip = QColor(colours().text), RULER_HEIGHT
            painter.fillRect(x, tip - 2, 1, self.height(), colour)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            corners = ((-_KNOB, tip - 7), (_KNOB, tip - 7), (0, tip))
            painter.drawPolygon([QPointF(x + 0.5 + dx, y) for dx, y in corners])

    def _paint_state(self, painter: QPainter, sound: QRect) -> None:
        if not (state := self.state):
            return
        scheme = colours()
        painter.setFont(scaled(self.font(), SMALL))
        width = painter.fontMetrics().horizontalAdvance(state) + 16
        pill = QRect(sound.right() - width - 6, sound.center().y() - 9, width, 20)
        paint_pill(painter, pill, QColor(scheme.card), 4)
        paint_text(painter, pill, state, scheme.muted, CENTRE)
        if self.analysis.activity:
            done = round(self.analysis.progress * sound.width())
            painter.fillRect(sound.x(), sound.bottom() - 1, done, 2, QColor(scheme.accent))
