"""The current line's source, marked where the dub leaves a word out."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from dubeditor.fit.line import Line
from dubeditor.script.phrases import places_of
from dubeditor.ui.theme import colours
from dubeditor.ui.widgets import set_role
from dubeditor.ui.wording import qt_position


class SourceText(QPlainTextEdit):
    """No taller than its text, which scrolls when there is too much of it."""

    _source = ""
    _omitted: tuple[str, ...] = ()

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        set_role(self, "source")
        self.setAccessibleName("Source")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_line(self, line: Line) -> None:
        if (line.utterance.source, line.omitted) != (self._source, self._omitted):
            self._source, self._omitted = line.utterance.source, line.omitted
            self.setPlainText(self._source)
            self.setToolTip("The dub leaves out the marked words." if line.omitted else "")
            self._mark()
            self._hug()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._hug()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._omitted:
            self._mark()  # in the new theme's colour

    def _mark(self) -> None:
        places = [place for word in self._omitted for place in places_of(word, self._source)]
        self.setExtraSelections([self._selection(*place) for place in places])

    def _selection(self, start: int, end: int) -> QTextEdit.ExtraSelection:
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_position(self._source, start))
        cursor.setPosition(qt_position(self._source, end), QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setForeground(QColor(colours().warning))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        return selection

    def _hug(self) -> None:
        paragraph = self.document().firstBlock()
        self.blockBoundingRect(paragraph)  # Qt wraps a paragraph only once it is measured
        lines = max(1, paragraph.lineCount())
        self.setMaximumHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 12)
