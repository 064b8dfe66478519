"""Which stretch of time the band shows: it rolls under the bar, or rests on a line."""

from PySide6.QtCore import QEasingCurve, QTimeLine
from PySide6.QtWidgets import QWidget

from dubeditor.ui.timeline.playhead import REFRESH_MS
from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.timeline.spotting import Spot

ROLLING_MS = 5.5  # for a pixel; usual speech then keeps about the letters' own width
WIDEST_MS = 12.0  # for a pixel; beyond that a line at rest could not be read
BAR = 0.22  # the share of the band that lies before the bar
_MARGIN = 8
_GLIDE_MS = 160


def rolling(now_ms: float, width: int) -> Scale:
    return Scale(now_ms - BAR * width * ROLLING_MS, ROLLING_MS, 0, width)


def resting(spot: Spot, focus_ms: float, width: int) -> Scale:
    """All of a line, as near to rolling as its length lets; of a long one, the part in focus."""
    length, room = spot.end_ms - spot.start_ms, max(1, width - 2 * _MARGIN)
    step = max(ROLLING_MS, min(length / room, WIDEST_MS))
    earliest, latest = spot.start_ms - _MARGIN * step, spot.end_ms - (width - _MARGIN) * step
    if length <= room * WIDEST_MS:
        return Scale(max(spot.start_ms - BAR * width * step, latest), step, 0, width)
    return Scale(max(earliest, min(focus_ms - step * width / 2, latest)), step, 0, width)


def mirrored(scale: Scale) -> Scale:
    return Scale(scale.end_ms, -scale.ms_per_pixel, scale.left, scale.right)


class Glide:
    """Eases from one view to the next, so that the eye keeps its place in the text."""

    def __init__(self, view: QWidget) -> None:
        self._origin: Scale | None = None
        self._clock = QTimeLine(_GLIDE_MS, view, updateInterval=REFRESH_MS)
        self._clock.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._clock.valueChanged.connect(lambda _: view.update())

    def leave(self, origin: Scale) -> None:
        self._origin = origin
        self._clock.stop()
        self._clock.start()

    def towards(self, goal: Scale) -> Scale:
        """Between views that have nothing in common, it cuts."""
        origin = self._origin
        if origin is None or self._clock.state() != QTimeLine.State.Running:
            return goal
        if origin.start_ms > goal.end_ms or origin.end_ms < goal.start_ms:
            return goal
        rest = 1 - self._clock.currentValue()
        start_ms = goal.start_ms + rest * (origin.start_ms - goal.start_ms)
        step = goal.ms_per_pixel + rest * (origin.ms_per_pixel - goal.ms_per_pixel)
        return Scale(start_ms, step, goal.left, goal.right)
