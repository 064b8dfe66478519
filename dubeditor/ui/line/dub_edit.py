"""Where the dub is typed."""

import re

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.widgets import ENTER, set_role
from dubeditor.ui.kit.wording import qt_position

_BREAK = re.compile(r"\s*[\t\n\r\u2028\u2029]\s*")


def _is_the_windows(key: QKeyEvent) -> bool:
    """Keys that a text editor would keep, but that mean more as commands."""
    with_control = bool(key.modifiers() & Qt.KeyboardModifier.ControlModifier)
    return (
        key.key() in (*ENTER, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        or (with_control and key.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down))
        or key.matches(QKeySequence.StandardKey.Undo)
        or key.matches(QKeySequence.StandardKey.Redo)
    )


class DubEdit(QPlainTextEdit):
    """One paragraph, since export breaks the lines. Its history is the project's."""

    typed = Signal(str)
    menu_opening = Signal(QMenu, int)  # and the position in the text that it is for

    def __init__(self, actions: Actions) -> None:
        super().__init__(undoRedoEnabled=False, tabChangesFocus=True)
        self._actions = actions
        self._known = ""
        set_role(self, "dub")
        self.setAccessibleName("Dub")
        self.setAcceptDrops(False)  # dropped files are for the window
        self.textChanged.connect(self._report)

    @property
    def text(self) -> str:
        return self.document().toRawText()  # toPlainText would lose no-break spaces

    def show_text(self, text: str) -> None:
        if text != self._known:
            self._known = text
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def carry_on_with(self, text: str) -> None:
        """Insert text and take the keyboard, so that what is typed next lands here too."""
        self.setFocus()
        self.insertPlainText(text)

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        """These are indices into `text`."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_position(self.text, start))
        cursor.setPosition(qt_position(self.text, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def event(self, event: QEvent) -> bool:
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and _is_the_windows(event):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(_BREAK.sub(" ", source.text().strip("\r\n")))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        cursor = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        if not self.textCursor().hasSelection():
            self.setTextCursor(cursor)
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for own, command in zip(menu.actions(), (Command.UNDO, Command.REDO), strict=False):
            menu.insertAction(own, self._actions[command])
            menu.removeAction(own)
        first = menu.actions()[0]
        for command in (Command.AVOID, Command.KEEP, Command.ADD_TERM):
            menu.insertAction(first, self._actions[command])
        menu.insertSeparator(first)
        self.menu_opening.emit(menu, cursor.position())
        menu.popup(event.globalPos())

    def _report(self) -> None:
        if self.text != self._known:
            self._known = self.text
            self.typed.emit(self._known)
