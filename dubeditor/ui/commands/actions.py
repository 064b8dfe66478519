"""The table of commands as Qt actions. A command is enabled while something handles it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from dubeditor.ui.commands.table import Command, Menu
from dubeditor.ui.kit.painting import icon
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.meanwhile import postponed

Handlers = Mapping[Command, Callable[[], object]]


class Actions(QObject):
    rebound = Signal()  # some command has other keys

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._handlers: dict[Command, Callable[[], object]] = {}
        self._icons = {command: command.value.icon for command in Command if command.value.icon}
        self._actions = {command: self._create(command, window) for command in Command}
        self[Command.QUIT].setMenuRole(QAction.MenuRole.QuitRole)
        self[Command.ABOUT].setMenuRole(QAction.MenuRole.AboutRole)
        self[Command.APPROVE].setAutoRepeat(False)  # a held key must not approve unread lines
        self.recolour()

    def __getitem__(self, command: Command) -> QAction:
        return self._actions[command]

    def bind(self, handlers: Handlers) -> None:
        self._handlers.update(handlers)
        for command in handlers:
            self[command].setEnabled(True)

    def keep_only(self, commands: Iterable[Command]) -> None:
        for command in set(Command).difference(commands):
            self._handlers.pop(command, None)
            self[command].setEnabled(False)
            self[command].setChecked(False)

    def key(self, command: Command) -> str:
        """Its first shortcut, as this platform writes it, or else its name."""
        key = self[command].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        return key or f"“{command.title}”"

    def set_keys(self, keys: Mapping[Command, Sequence[QKeySequence]]) -> None:
        for command, own in keys.items():
            self[command].setShortcuts(own)
            self[command].setToolTip(command.title + (f" ({self.key(command)})" if own else ""))
        self.rebound.emit()

    def set_icon(self, command: Command, name: str) -> None:
        self._icons[command] = name
        self[command].setIcon(icon(name, colours().text))

    def recolour(self) -> None:
        for command, name in self._icons.items():
            self.set_icon(command, name)

    def menu(self, layout: Menu, parent: QWidget) -> QMenu:
        title, items = layout
        menu = QMenu(title, parent)
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Command):
                menu.addAction(self[item])
            else:
                menu.addMenu(self.menu(item, menu))
        return menu

    def pop_up(self, layout: Menu, parent: QWidget, on_screen: QPoint) -> None:
        menu = self.menu(layout, parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(on_screen)

    def _create(self, command: Command, window: QWidget) -> QAction:
        entry = command.value
        action = QAction(entry.text, window, checkable=entry.checkable, enabled=False)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setIconText(entry.short)
        action.triggered.connect(partial(self._run, command))
        window.addAction(action)
        return action

    def _run(self, command: Command, _checked: bool = False) -> None:
        # The project may have closed by the time a postponed command has its turn.
        if command in self._handlers and not postponed(self, partial(self._run, command)):
            self._handlers[command]()
