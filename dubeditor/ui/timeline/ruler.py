"""The strips above the lanes: time, sound and shot changes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import ceil, floor

from PySide6.QtCore import QLine, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from dubeditor.media.findings import PEAKS_PER_SECOND
from dubeditor.script.timecode import timecode
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.timeline.scale import Scale

# Milliseconds between labels, with the number of small ticks that divides each evenly.
_ROUND = {1: 4, 2: 4, 5: 5, 10: 5, 30: 6}
_STEPS = {100: 5, 200: 4, 500: 5} | {
    number * unit: parts for unit in (1000, 60_000) for number, parts in _ROUND.items()
}
_HOUR_MS = 3_600_000
_NARROWEST_FRAME = 6  # pixels
_CLOSEST_CUTS = 24  # pixels, on average; closer than that they would hide the lanes
_SAMPLES = 24  # of the waveform, for one column of pixels


def paint_ruler(painter: QPainter, rect: QRect, scale: Scale, frame_ms: float | None) -> None:
    """The small ticks are frames, once there is room to tell them apart."""
    scheme = colours()
    least_ms = painter.fontMetrics().horizontalAdvance("0:00:00.0000") * scale.ms_per_pixel
    step = next((ms for ms in _STEPS if ms >= least_ms), _HOUR_MS * ceil(least_ms / _HOUR_MS))
    small = step / _STEPS.get(step, 4)
    if frame_ms and frame_ms / scale.ms_per_pixel >= _NARROWEST_FRAME:
        small = frame_ms
    for _, x in _ticks(scale, small):
        painter.fillRect(x, rect.bottom() - 3, 1, 4, QColor(scheme.track))
    painter.setPen(QColor(scheme.muted))
    for ms, x in _ticks(scale, step):
        painter.fillRect(x, rect.top() + 4, 1, rect.height() - 4, QColor(scheme.track))
        label = timecode(round(ms)).removesuffix(".0" if step >= 1000 else "")
        painter.drawText(x + 4, rect.bottom() - 5, label)


def _ticks(scale: Scale, step_ms: float) -> Iterator[tuple[float, int]]:
    for number in range(floor(scale.start_ms / step_ms), ceil(scale.end_ms / step_ms)):
        yield number * step_ms, round(scale.x_of(number * step_ms))


def paint_waveform(painter: QPainter, rect: QRect, scale: Scale, peaks: bytes) -> None:
    per_pixel = scale.ms_per_pixel * PEAKS_PER_SECOND / 1000
    stride = ceil(per_pixel / _SAMPLES)
    middle, gain = rect.center().y(), (rect.height() / 2 - 2) / 255
    # Columns count from the start of the sound, or it would shimmer as it scrolls.
    offset = round(scale.start_ms / scale.ms_per_pixel) - scale.left
    columns = []
    for x in range(scale.left, scale.right):
        first = int((x + offset) * per_pixel)
        if first >= len(peaks):
            break
        reach = round(gain * max(peaks[first : first + ceil(per_pixel) : stride]))
        columns.append(QLine(x, middle - reach, x, middle + reach))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(QColor(colours().faint))
    painter.drawLines(columns)


def paint_cuts(painter: QPainter, rect: QRect, scale: Scale, cuts: Sequence[int]) -> None:
    """A wedge at the top of `rect`, and a line down through it."""
    shown = cuts[bisect_left(cuts, scale.start_ms) : bisect_left(cuts, scale.end_ms)]
    places = {round(scale.x_of(ms)) for ms in shown}
    colour, top = QColor(colours().muted), rect.top()
    if len(places) * _CLOSEST_CUTS > rect.width():
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(colour)
        painter.drawLines([QLine(x, top, x, top + 2) for x in places])
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    colour.setAlphaF(0.45)
    for x in places:
        painter.fillRect(x, top, 1, rect.height(), colour)
        painter.drawPolygon(
            [QPointF(x - 3.5, top), QPointF(x + 4.5, top), QPointF(x + 0.5, top + 6)]
        )
