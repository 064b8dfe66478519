"""The candidates as dots: meaning upwards, syllables to the right."""

from collections.abc import Sequence
from math import dist

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from dubeditor.fit.line import NEAR, Line
from dubeditor.script.candidate import Candidate, of_several_engines
from dubeditor.ui.kit.painting import CENTRE, RIGHT, paint_pill, paint_text, scaled
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import counted, left_out, plain_tooltip

HEIGHT = 84
CAPTIONS = 62  # the width of the axes' names, at the left
AXIS = 15  # the height of the figures below
DOT, RING, REACH = 2.75, 6, 12  # radii
FIGURE_WIDTH = 26
LEAST_SCORES = 0.25  # the least that the height stands for, or a trifle would look like a gulf


class CandidatePlot(QWidget):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._candidates: Sequence[Candidate] = ()
        self._hovered: Candidate | None = None
        self._budget, self._text, self._syllables = 1, "", 0
        self._columns = range(1)  # syllables
        self._best, self._scores = 0.0, LEAST_SCORES
        self.setAccessibleName("Meaning against syllables")
        self.setFont(scaled(self.font(), 0.85))
        self.setFixedHeight(HEIGHT)
        self.setMouseTracking(True)

    def show_line(self, line: Line, candidates: Sequence[Candidate]) -> None:
        self._candidates, self._hovered = candidates, None
        self._budget, self._text, self._syllables = line.budget, line.text, line.syllables
        lengths = [line.budget - NEAR, line.budget + NEAR, *(c.syllables for c in candidates)]
        self._columns = range(min(lengths), max(lengths) + 1)
        scores = [candidate.translation_score for candidate in candidates] or [0.0]
        self._best, self._scores = max(scores), max(LEAST_SCORES, max(scores) - min(scores))
        self.update()

    def place(self, candidate: Candidate) -> QPointF:
        drop = (self._best - candidate.translation_score) / self._scores
        margin = RING + 2
        return QPointF(self._x(candidate.syllables), margin + drop * (HEIGHT - AXIS - 2 * margin))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (candidate := self._at(event.position())) is not self._hovered:
            self._hover(candidate)
            QToolTip.showText(event.globalPosition().toPoint(), self._describe(candidate), self)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (hit := self._at(event.position())):
            self.picked.emit(hit)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have closed the suggestions, and put other dots in their place."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_axes(painter)
            self._paint_dots(painter)

    def _hover(self, candidate: Candidate | None) -> None:
        self._hovered = candidate
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if candidate else Qt.CursorShape.ArrowCursor
        )
        self.update()

    def _at(self, point: QPointF) -> Candidate | None:
        def distance(candidate: Candidate) -> float:
            place = self.place(candidate)
            return dist((place.x(), place.y()), (point.x(), point.y()))

        nearest = min(self._candidates, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= REACH else None

    @property
    def _field(self) -> QRectF:
        return QRectF(CAPTIONS, 0, self.width() - CAPTIONS - 8, HEIGHT - AXIS)

    @property
    def _pitch(self) -> float:
        return (self._field.width() - 2 * RING) / len(self._columns)

    def _x(self, syllables: int) -> float:
        return CAPTIONS + RING + (syllables - self._columns.start + 0.5) * self._pitch

    def _paint_axes(self, painter: QPainter) -> None:
        scheme, field = colours(), self._field
        paint_pill(painter, field, QColor(scheme.window), 6)
        post = QRectF(self._x(self._budget) - 0.75, 0, 1.5, field.height())
        paint_pill(painter, post, QColor(scheme.faint), 0)
        for name, top in (("Meaning", 2), ("Syllables", HEIGHT - AXIS)):
            paint_text(painter, QRect(0, top, CAPTIONS - 6, AXIS), name, scheme.muted, RIGHT)
        every = 1 + int(FIGURE_WIDTH / self._pitch)
        for syllables in self._columns:
            if (syllables - self._budget) % every == 0:
                left = round(self._x(syllables)) - FIGURE_WIDTH // 2
                room = QRect(left, HEIGHT - AXIS, FIGURE_WIDTH, AXIS)
                colour = scheme.text if syllables == self._budget else scheme.muted
                paint_text(painter, room, str(syllables), colour, CENTRE)

    def _paint_dots(self, painter: QPainter) -> None:
        scheme = colours()
        painter.setPen(Qt.PenStyle.NoPen)
        for candidate in self._candidates:
            misfit = candidate.syllables - self._budget
            painter.setBrush(QColor(scheme.good if abs(misfit) <= NEAR else scheme.faint))
            painter.drawEllipse(self.place(candidate), DOT, DOT)
        current = next((each for each in self._candidates if each.text == self._text), None)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for ringed, colour in ((self._hovered, scheme.muted), (current, scheme.accent)):
            if ringed:
                painter.setPen(QPen(QColor(colour), 2))
                painter.drawEllipse(self.place(ringed), RING, RING)
        if self._text and not current and self._syllables in self._columns:
            # A person's own text has a length, but no score.
            notch = QRectF(self._x(self._syllables) - RING, HEIGHT - AXIS - 3, 2 * RING, 3)
            paint_pill(painter, notch, QColor(scheme.accent), 1.5)

    def _describe(self, candidate: Candidate | None) -> str:
        if candidate is None:
            return ""
        origin = " + ".join(candidate.origin) if of_several_engines(self._candidates) else ""
        facts = counted(candidate.syllables, "syllable"), origin, left_out(candidate.omitted)
        return plain_tooltip(f"{candidate.text}\n{' · '.join(filter(None, facts))}")
