"""The dub against its syllables and its seconds, to be read at a glance while typing."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dubeditor.fit.delivery import Delivery
from dubeditor.fit.line import NEAR
from dubeditor.ui.kit.painting import (
    CHIP,
    RIGHT,
    misfit_colour,
    paint_misfit,
    paint_pill,
    paint_text,
)
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import from_source

BEAD_HEIGHT = 6
WIDEST_BEAD = 22
GAP = 3
SPACE = 10


def _explain(delivery: Delivery) -> str:
    if not delivery.spoken_ms:
        return ""
    text = f"The dub takes about {delivery.spoken_ms / 1000:.1f} s at an easy pace."
    if not delivery.available_ms:
        return f"{text}\nThe script gives this line no times."
    return (
        f"{text}\nThe original is spoken for {delivery.available_ms / 1000:.1f} s, "
        f"which asks for {delivery.rate:.1f} syllables a second."
    )


class FitMeter(QWidget):
    """One bead a syllable, with a post where the budget ends; the figures stand below."""

    def __init__(self, delivery: Delivery) -> None:
        super().__init__()
        self.show_delivery(delivery)
        self.setAccessibleName("Fit")
        self.setFixedHeight(BEAD_HEIGHT + 12 + CHIP.height())

    @property
    def text(self) -> str:
        line = self._line
        text = f"{line.syllables} of {line.budget} syllables"
        if line.misfit is not None and line.budget != line.utterance.syllables:
            text += f" · {from_source(line)} from the source’s {line.utterance.syllables}"
        return text

    @property
    def timing(self) -> str:
        delivery = self._delivery
        if not delivery.spoken_ms:
            return ""
        spoken = f"≈ {delivery.spoken_ms / 1000:.1f}"
        if not delivery.available_ms:
            return f"{spoken} s"
        pace = "too fast" if delivery.too_fast else f"{delivery.rate:.1f} syl/s"
        return f"{spoken} of {delivery.available_ms / 1000:.1f} s · {pace}"

    def show_delivery(self, delivery: Delivery) -> None:
        self._delivery, self._line = delivery, delivery.line
        self.setAccessibleDescription(f"{self.text}. {self.timing}")
        self.setToolTip(_explain(delivery))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_beads(painter)
            room = QRect(0, self.height() - CHIP.height(), self.width(), CHIP.height())
            if self._line.misfit is not None:
                paint_misfit(painter, QRect(room.topLeft(), CHIP), self._line.misfit)
                room.setLeft(CHIP.width() + 8)
            self._paint_figures(painter, room)

    def _paint_figures(self, painter: QPainter, room: QRect) -> None:
        """In a narrow panel the count comes first, then the time, then the source's count."""
        scheme, width_of = colours(), painter.fontMetrics().horizontalAdvance
        count = self.text.partition(" · ")[0]
        brief = (
            f"{count} · source {self._line.utterance.syllables}" if count != self.text else count
        )
        spare = room.width() - width_of(self.timing) - SPACE
        text = next((each for each in (self.text, brief) if width_of(each) <= spare), count)
        paint_text(painter, room, text, scheme.text)
        colour = scheme.bad if self._delivery.too_fast else scheme.muted
        rest = room.adjusted(width_of(text) + SPACE - 1, 0, 0, 0)
        paint_text(painter, rest, self.timing, colour, RIGHT)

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
