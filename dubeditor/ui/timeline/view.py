"""What the mouse does on the timeline."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from dubeditor.script.timecode import timecode
from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.kit.wording import plain_tooltip
from dubeditor.ui.session import Session
from dubeditor.ui.timeline.canvas import Canvas
from dubeditor.ui.timeline.dragging import Drag, Grip, Magnets, snap_times
from dubeditor.ui.timeline.sheet import HEAD_HEIGHT, NAMES_WIDTH
from dubeditor.ui.timeline.spotting import Spot, Spotting
from dubeditor.ui.video.playback import Playback

NOTCH = 120  # Qt's units for one click of a wheel
WHEEL_ZOOM = 1.25
SNAP_PIXELS = 8
FREE = Qt.KeyboardModifier.ShiftModifier  # many window managers keep Alt and a drag to themselves


class _Gesture(Enum):
    PAN = auto()
    SCRUB = auto()
    CLICK = auto()  # on a line, until it has moved far enough to be a drag
    DRAG = auto()


class TimelineView(Canvas):
    dropped = Signal(object)  # a Drag
    opened = Signal()  # the current line, by a double click
    menu_asked = Signal(object, bool)  # where on the screen, and whether on a line

    def __init__(
        self, session: Session, spotting: Spotting, playback: Playback, analysis: MediaAnalysis
    ) -> None:
        super().__init__(session, spotting, playback, analysis)
        self._gesture: _Gesture | None = None
        self._pressed = self._pointer = QPointF()
        self._pressed_ms = 0.0
        self._free = False
        self._times: dict[str, Sequence[int]] = {}
        self._former_focus: QWidget | None = None
        self._creep = QTimer(self, interval=30)
        self._creep.timeout.connect(self._scroll_at_edge)
        self.viewport().setMouseTracking(True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if self.held or point.x() < NAMES_WIDTH or event.button() == Qt.MouseButton.RightButton:
            return
        self._pressed, self._pressed_ms = point, self.scale.ms_at(point.x())
        self.held = True
        if left and self.sheet.grip_at(point):
            self._gesture = _Gesture.CLICK
        else:
            self._gesture = _Gesture.SCRUB if left and self.playback.player else _Gesture.PAN
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, self._free = event.position(), bool(event.modifiers() & FREE)
        far = (self._pointer - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if self._gesture is _Gesture.CLICK and far:
            self._take_up()
        if self._gesture is None:
            self._show_cursor()
        self._carry_on()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            return
        drag, clicked = self.drag, self._gesture is _Gesture.CLICK
        self._let_go()
        # Choosing a line moves the playhead, so that waits until it has served as a magnet.
        if drag:
            self.dropped.emit(drag)
        elif clicked and (found := self.sheet.grip_at(self._pressed)):
            self.session.go_to(found[0].row)
        self.held = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        found = self.sheet.grip_at(event.position())
        if found and found[0].row == self.session.row and found[1] is Grip.BODY:
            self.opened.emit()
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, point = event.angleDelta(), event.position()
        sideways = abs(turn.x()) > abs(turn.y())
        notches = (turn.x() if sideways else turn.y()) / NOTCH
        if sideways or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.scroll_to(self.scale.start_ms - notches * NOTCH * self.ms_per_pixel)
        elif point.x() < NAMES_WIDTH:
            self._scroll_lanes(-round(3 * notches * self.verticalScrollBar().singleStep()))
        elif not self.held:
            self.zoom(WHEEL_ZOOM**notches, point.x())
        self._carry_on()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The playhead comes to the pointer, since that is where lines are split and inserted."""
        if self.held or event.pos().x() < NAMES_WIDTH:
            return
        self.held = True
        if found := self.sheet.grip_at(QPointF(event.pos())):
            self.session.go_to(found[0].row)
        self.playback.scrub(round(self.scale.ms_at(event.pos().x())))
        self.held = False
        self.menu_asked.emit(event.globalPos(), found is not None)

    def event(self, event: QEvent) -> bool:
        """No command runs under a drag."""
        if event.type() == QEvent.Type.ShortcutOverride and self.drag:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._let_go()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            found = self.sheet.grip_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), self._tooltip(found[0]) if found else "", self)
            return True
        return super().viewportEvent(event)

    def _tooltip(self, spot: Spot) -> str:
        line = self.session.line_at(spot.row)
        times = f"{timecode(spot.start_ms, 3)} – {timecode(spot.end_ms, 3)}"
        return plain_tooltip("\n".join(filter(None, (times, line.utterance.source, line.text))))

    def _show_cursor(self) -> None:
        found = self.sheet.grip_at(self._pointer)
        on_edge = found and found[1] is not Grip.BODY and not self.session.adaptation.read_only
        shape = Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)

    def _take_up(self) -> None:
        found = self.sheet.grip_at(self._pressed)
        if found and not self.session.adaptation.read_only:
            spot, grip = found
            self._gesture = _Gesture.DRAG
            self._times = snap_times(spot, self.spotting, self.analysis.findings, self.playhead.ms)
            self._former_focus = QApplication.focusWidget()
            self.setFocus()  # to hear Esc
            self.show_drag(Drag(spot, grip, self._pressed_ms, spot))

    def _let_go(self) -> None:
        self._gesture = None
        self._creep.stop()
        self.show_drag(None)
        if self._former_focus:
            self._former_focus.setFocus()
            self._former_focus = None

    def _carry_on(self) -> None:
        scale = self.scale
        ms = scale.ms_at(max(scale.left, min(self._pointer.x(), scale.right)))
        if self._gesture is _Gesture.PAN:
            self.scroll_to(self._pressed_ms - (self._pointer.x() - scale.left) * scale.ms_per_pixel)
        elif self._gesture is _Gesture.SCRUB:
            self.playback.scrub(round(ms))
        elif drag := self.drag:
            lane = self.sheet.lane_at(self._pointer.y())
            if drag.grip is Grip.BODY and lane and lane.character != drag.spot.character:
                self.show_drag(drag.to_lane(lane.character))
            else:
                magnets = Magnets(self._times, SNAP_PIXELS * scale.ms_per_pixel, self.frame_ms)
                self.show_drag(drag.to_time(ms, None if self._free else magnets))
        if self._gesture in (_Gesture.SCRUB, _Gesture.DRAG) and not self._creep.isActive():
            self._creep.start()

    def _scroll_at_edge(self) -> None:
        """The further the pointer is beyond the view, the faster."""
        scale, x, y = self.scale, self._pointer.x(), self._pointer.y()
        beside = x - max(scale.left, min(x, scale.right))
        beyond = y - max(HEAD_HEIGHT, min(y, self.viewport().height()))
        if beyond and self.drag and self.drag.grip is Grip.BODY:
            self._scroll_lanes(round(beyond / 2))
        if beside:
            self.scroll_to(scale.start_ms + beside / 2 * scale.ms_per_pixel)
            self._carry_on()

    def _scroll_lanes(self, pixels: int) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + pixels)
