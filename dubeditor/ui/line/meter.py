"""The dub's syllables against the budget, to be read at a glance while typing."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dubeditor.fit.line import NEAR, Line
from dubeditor.ui.painting import CHIP, misfit_colour, paint_misfit, paint_pill, paint_text
from dubeditor.ui.theme import colours
from dubeditor.ui.wording import from_source

BEAD_HEIGHT = 6
WIDEST_BEAD = 22
GAP = 3


class FitMeter(QWidget):
    """One bead a syllable, with a post where the budget ends; the figures stand below."""

    def __init__(self, line: Line) -> None:
        super().__init__()
        self._line = line
        self.setAccessibleName("Fit")
        self.setFixedHeight(BEAD_HEIGHT + 12 + CHIP.height())

    @property
    def text(self) -> str:
        line = self._line
        text = f"{line.syllables} of {line.budget} syllables"
        if line.misfit is not None and line.budget != line.utterance.syllables:
            text += f" · {from_source(line)} from the source’s {line.utterance.syllables}"
        return text

    def show_line(self, line: Line) -> None:
        self._line = line
        self.setAccessibleDescription(self.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_beads(painter)
            room = QRect(0, self.height() - CHIP.height(), self.width(), CHIP.height())
            if self._line.misfit is not None:
                paint_misfit(painter, QRect(room.topLeft(), CHIP), self._line.misfit)
                room.setLeft(CHIP.width() + 8)
            paint_text(painter, room, self.text, colours().text)

    def _paint_beads(self, painter: QPainter) -> None:
        scheme, budget, syllables = colours(), self._line.budget, self._line.syllables
        beads = max(budget, syllables)
        pitch = min(WIDEST_BEAD, (self.width() - GAP) / beads)
        width = max(pitch - GAP, pitch / 2)
        for bead in range(beads):
            colour = misfit_colour(syllables - budget)
            if bead >= syllables:
                colour = scheme.track
            elif bead < budget < syllables - NEAR:
                colour = scheme.faint  # so that the excess stands out
            left = bead * pitch + (GAP + 2 if bead >= budget else 0)
            paint_pill(painter, QRectF(left, 3, width, BEAD_HEIGHT), QColor(colour), 2)
        post = QRectF(budget * pitch, 0, 2, BEAD_HEIGHT + 6)
        paint_pill(painter, post, QColor(scheme.text), 1)
