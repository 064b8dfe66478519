"""The overview's two kinds of chart."""

from collections import Counter

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from dubeditor.ui.kit.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    misfit_colour,
    paint_pill,
    paint_text,
    scaled,
)
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import signed
from dubeditor.workflow.checks.survey import STEPS

AXIS = 16  # the height of a row of figures
FURTHEST = 4  # syllables; the outermost bars hold all beyond
SCALE = 34  # the width of the figures beside a curve
INSET, DOT = 7, 4


class _Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.setFont(scaled(self.font(), 0.85))
        self.setMinimumSize(220, 64)
        self.setMaximumHeight(190)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)


class Histogram(_Chart):
    def __init__(self) -> None:
        super().__init__("Lines by syllables over or under their budget")
        self.bars = dict.fromkeys(range(-FURTHEST, FURTHEST + 1), 0)

    def show_misfits(self, misfits: Counter[int]) -> None:
        self.bars = dict.fromkeys(self.bars, 0)
        for misfit, lines in misfits.items():
            self.bars[max(-FURTHEST, min(FURTHEST, misfit))] += lines
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, pitch, floor = colours(), self.width() / len(self.bars), self.height() - AXIS
        tallest = max(1, *self.bars.values())
        with QPainter(self) as painter:
            paint_pill(painter, QRectF(0, floor, self.width(), 1), QColor(scheme.border), 0)
            for place, (misfit, lines) in enumerate(self.bars.items()):
                label = QRect(round(place * pitch), floor + 1, round(pitch), AXIS - 1)
                beyond = {-FURTHEST: "≤", FURTHEST: "≥"}.get(misfit, "")
                paint_text(painter, label, beyond + signed(misfit), scheme.muted, CENTRE)
                if lines:
                    height = max(2, round((floor - AXIS) * lines / tallest))
                    bar = QRectF(place * pitch + 3, floor - height, pitch - 6, height)
                    paint_pill(painter, bar, QColor(misfit_colour(misfit)), 2)
                    above = label.translated(0, -height - AXIS - 1)
                    painter.setPen(QColor(scheme.text))
                    painter.drawText(above, CENTRE | Qt.TextFlag.TextDontClip, str(lines))


class Curve(_Chart):
    """A figure against α, from 0 upwards. It is also a slider."""

    dragged = Signal(float)
    released = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._values: list[float] = []  # one for each step of α
        self._step = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_values(self, values: list[float], step: int) -> None:
        self._values, self._step = values, step
        self.update()

    def x_of(self, alpha: float) -> float:
        return self._plot.left() + alpha * self._plot.width()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            fraction = (event.position().x() - self._plot.left()) / self._plot.width()
            self.dragged.emit(min(STEPS, max(0, round(fraction * STEPS))) / STEPS)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, plot, highest = colours(), self._plot, max([0.01, *self._values])
        points = [
            QPointF(self.x_of(step / STEPS), plot.bottom() - plot.height() * value / highest)
            for step, value in enumerate(self._values)
        ]
        with QPainter(self) as painter:
            self._paint_axes(painter, highest)
            now = self.x_of(self._step / STEPS)
            post = QRectF(now - 0.75, 0, 1.5, self._field.height())
            paint_pill(painter, post, QColor(scheme.faint), 0)
            if points:
                painter.setPen(QPen(QColor(scheme.accent), 2))
                painter.drawPolyline(QPolygonF(points))
                painter.setBrush(QColor(scheme.card))
                painter.drawEllipse(points[self._step], DOT, DOT)

    @property
    def _field(self) -> QRect:
        return self.rect().adjusted(SCALE, 0, 0, -AXIS)

    @property
    def _plot(self) -> QRectF:
        return QRectF(self._field).adjusted(INSET, INSET, -INSET, -INSET)

    def _paint_axes(self, painter: QPainter, highest: float) -> None:
        scheme, field = colours(), self._field
        paint_pill(painter, field, QColor(scheme.window), 6)
        for top, figure in ((0, f"{highest:.2f}"), (field.height() - AXIS, "0")):
            paint_text(painter, QRect(0, top, SCALE - 4, AXIS), figure, scheme.muted, RIGHT)
        below = QRect(field.x() + 3, field.height(), field.width() - 6, AXIS)
        for text, alignment in (("0 Meaning", LEFT), ("α", CENTRE), ("Fit 1", RIGHT)):
            paint_text(painter, below, text, scheme.muted, alignment)
