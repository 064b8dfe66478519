"""The current line's source, marked where it pauses and where the dub leaves a word out."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QLineF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from dubeditor.fit.delivery import Phrase
from dubeditor.fit.line import Line
from dubeditor.script.phrases import places_of
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.widgets import set_role
from dubeditor.ui.kit.wording import qt_position

PAUSE_WIDTH = 12  # pixels added to the space that holds a pause mark


class SourceText(QPlainTextEdit):
    """No taller than its text, which scrolls when there is too much of it."""

    _source = ""
    _omitted: tuple[str, ...] = ()
    pauses: tuple[int, ...] = ()  # where in the text each phrase but the last ends

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        set_role(self, "source")
        self.setAccessibleName("Source")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_line(self, line: Line) -> None:
        if (line.utterance.source, line.omitted) != (self._source, self._omitted):
            self._source, self._omitted = line.utterance.source, line.omitted
            self.pauses = ()
            self.setCurrentCharFormat(QTextCharFormat())
            self.setPlainText(self._source)
            self.setToolTip("The dub leaves out the marked words." if line.omitted else "")
            self._mark()
            self._hug()

    def show_pauses(self, phrases: Sequence[Phrase]) -> None:
        ends = [0]
        for phrase in phrases:
            ends.append(self._source.index(phrase.source, ends[-1]) + len(phrase.source))
        if (pauses := tuple(end for end in ends if 0 < end < len(self._source))) != self.pauses:
            self._widen_pauses(0)
            self.pauses = pauses
            self._widen_pauses(PAUSE_WIDTH)
            self._hug()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The marks are drawn between the words, so that what is copied is only the source."""
        super().paintEvent(event)
        space = self.fontMetrics().horizontalAdvance(" ") + PAUSE_WIDTH
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().accent), 1.5))
            for place in self.pauses:
                gap = self.cursorRect(self._cursor(place, place))
                x = gap.left() + (space / 2 if self._source[place] == " " else 0)
                painter.drawLine(QLineF(x + 2, gap.top() + 3, x - 2, gap.bottom() - 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._hug()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._omitted:
            self._mark()  # in the new theme's colour

    def _widen_pauses(self, pixels: int) -> None:
        look = QTextCharFormat()
        look.setFontWordSpacing(pixels)
        for place in self.pauses:
            self._cursor(place, place + 1).mergeCharFormat(look)

    def _mark(self) -> None:
        places = [place for word in self._omitted for place in places_of(word, self._source)]
        self.setExtraSelections([self._selection(*place) for place in places])

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_position(self._source, start))
        cursor.setPosition(qt_position(self._source, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selection(self, start: int, end: int) -> QTextEdit.ExtraSelection:
        look = QTextCharFormat()
        look.setForeground(QColor(colours().warning))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = self._cursor(start, end), look
        return selection

    def _hug(self) -> None:
        paragraph = self.document().firstBlock()
        self.blockBoundingRect(paragraph)  # Qt wraps a paragraph only once it is measured
        lines = max(1, paragraph.lineCount())
        self.setMaximumHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 12)
