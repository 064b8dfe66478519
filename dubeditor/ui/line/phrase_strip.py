"""The dub cut where the original pauses, with the fit of each phrase."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from dubeditor.fit.delivery import Phrase
from dubeditor.fit.phrasing import apportion
from dubeditor.script.pause_marks import MARK
from dubeditor.ui.kit.painting import (
    CENTRE,
    CHIP,
    RIGHT,
    misfit_colour,
    paint_pill,
    paint_text,
)
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import plain_tooltip, signed

GAP = 14  # holds the pause mark
PADDING = 7


def _describe(phrase: Phrase) -> str:
    seconds = (
        f"about {phrase.spoken_ms / 1000:.1f} of {(phrase.end_ms - phrase.start_ms) / 1000:.1f} s"
    )
    figures = f"{phrase.syllables} of {phrase.budget} syllables, {seconds}"
    return f"{phrase.source}\n{phrase.text}\n{figures}{', too fast' if phrase.too_fast else ''}"


class PhraseStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.phrases: tuple[Phrase, ...] = ()
        self.setAccessibleName("Phrases")
        self.setFixedHeight(CHIP.height() + 2)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_phrases(self, phrases: tuple[Phrase, ...]) -> None:
        self.phrases = phrases
        self.setAccessibleDescription("\n".join(map(_describe, phrases)))
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            for phrase, box in zip(self.phrases, self._boxes(), strict=True):
                if box.contains(event.pos()):
                    QToolTip.showText(
                        event.globalPos(), plain_tooltip(_describe(phrase)), self, box
                    )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = self._boxes()
        with QPainter(self) as painter:
            for phrase, box in zip(self.phrases, boxes, strict=True):
                self._paint_phrase(painter, box, phrase)
            for before, after in pairwise(boxes):
                gap = QRect(before.topRight(), after.bottomLeft())
                paint_text(painter, gap, MARK, colours().accent, CENTRE)

    def _boxes(self) -> list[QRect]:
        """Each has room for its figure, and shares the rest by the length of its text."""
        if not (count := len(self.phrases)):
            return []
        pitch = min((self.width() + GAP) // count, CHIP.width())
        gap = min(GAP, pitch // 3)
        texts = [self.fontMetrics().horizontalAdvance(phrase.text) for phrase in self.phrases]
        boxes, left = [], 0
        for extra in apportion(max(0, self.width() + gap - pitch * count), texts):
            boxes.append(QRect(left, 0, pitch - gap + extra, self.height()))
            left += pitch + extra
        return boxes

    def _paint_phrase(self, painter: QPainter, box: QRect, phrase: Phrase) -> None:
        misfit = phrase.syllables - phrase.budget
        colour = colours().bad if phrase.too_fast else misfit_colour(misfit)
        if not any(each.text for each in self.phrases):  # nothing is amiss before the first word
            colour = colours().muted
        tint = QColor(colour)
        tint.setAlphaF(0.1)
        paint_pill(painter, box, tint, 5)
        figure = signed(misfit)
        width = painter.fontMetrics().horizontalAdvance(figure)
        room = box.adjusted(PADDING, 0, -PADDING, 0)
        if box.width() < CHIP.width():
            painter.setPen(QColor(colour))
            painter.drawText(box, CENTRE, figure)
        else:
            paint_text(painter, room, figure, colour, RIGHT)
            room.adjust(0, 0, -width - 4, 0)
            # Both ends stay, since they show where the cuts fall.
            text = painter.fontMetrics().elidedText(
                phrase.text, Qt.TextElideMode.ElideMiddle, room.width()
            )
            paint_text(painter, room, text, colours().text)
