"""The help sheet: every command with its keys, which can be changed on the spot."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QKeySequenceEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from dubeditor.ui.commands.keymap import Keymap
from dubeditor.ui.commands.table import MENUS, Command, Menu
from dubeditor.ui.kit.forms import MARGINS, Form
from dubeditor.ui.kit.widgets import (
    STRETCH,
    Label,
    column,
    fill,
    frame,
    push_button,
    row,
    text_field,
)

_NATIVE = QKeySequence.SequenceFormat.NativeText
_ADVICE = "Keys that type or move the cursor work only outside the text."


def _commands(menu: Menu, within: str = "") -> Iterator[tuple[Command, str]]:
    """Each with its name, which in a submenu begins with the submenu's."""
    for item in menu[1]:
        if isinstance(item, Command):
            yield item, within + item.title
        elif item:
            yield from _commands(item, f"{item[0].replace('&', '')}: ")


def _ask_for_key(parent: QWidget, command: Command) -> QKeySequence | None:
    recorder = QKeySequenceEdit(maximumSequenceLength=1)
    form = Form(parent, command.title, "Press the new key, or Esc.", {"&Key": recorder})
    recorder.keySequenceChanged.connect(form.accept)
    asked = form.ask()
    key = recorder.keySequence()
    return key if asked and key not in (QKeySequence(), QKeySequence("Esc")) else None


class ShortcutSheet(QDialog):
    def __init__(self, parent: QWidget, keymap: Keymap) -> None:
        super().__init__(parent)
        self._keymap = keymap
        self.items: dict[Command, QTreeWidgetItem] = {}
        self.search = text_field("Search for a command or a key")
        self.tree = self._list_commands()
        self.remark = Label(_ADVICE, "muted", wrap=True)
        handlers: dict[str, Callable[[], object]] = {
            "&Change…": self._change,
            "&No Key": self._clear,
            "&Default": lambda: self._reset(*self._chosen()),
            "Reset &All": lambda: self._reset(*Command),
            "Close": self.accept,
        }
        self.buttons = {text: push_button(text, handler) for text, handler in handlers.items()}
        *edits, close = self.buttons.values()
        card = frame("card", column(self.tree), (4, 4, 2, 4))
        title = Label("Keyboard shortcuts", "title", 1.25)
        parts = title, self.search, card, self.remark, row(*edits, STRETCH, close)
        fill(self, "", column(*parts, spacing=10, grow=card), MARGINS)
        self.setWindowTitle(title.text())
        self.resize(680, 640)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._change)
        self.tree.itemActivated.connect(self._change)
        self._show_keys()

    def _list_commands(self) -> QTreeWidget:
        tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setRootIsDecorated(False)
        tree.setIndentation(12)
        tree.setAccessibleName("Commands")
        tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        bold = tree.font()
        bold.setBold(True)
        for menu in MENUS:
            group = QTreeWidgetItem(tree, [menu[0].replace("&", "")])
            group.setFlags(Qt.ItemFlag.ItemIsEnabled)
            group.setFont(0, bold)
            for command, name in _commands(menu):
                self.items[command] = QTreeWidgetItem(group, [name])
        tree.expandAll()
        return tree

    def _chosen(self) -> list[Command]:
        return [command for command, item in self.items.items() if item.isSelected()]

    def _filter(self, text: str) -> None:
        sought, items = text.strip().casefold(), self.items.values()
        found = [item for item in items if sought in f"{item.text(0)}\n{item.text(1)}".casefold()]
        found.sort(key=lambda item: not item.text(0).casefold().startswith(sought))
        groups = [item.parent() for item in found]
        for item in self.items.values():
            item.setHidden(item not in found)
            if group := item.parent():
                group.setHidden(group not in groups)
        self.tree.clearSelection()
        if found:
            self.tree.setCurrentItem(found[0])

    def _change(self) -> None:
        for command in self._chosen():
            if key := _ask_for_key(self, command):
                holder = self._keymap.holder(key)
                self._keymap.assign(command, [key])
                self._show_keys()
                if holder and holder is not command:
                    self.remark.setText(f"{key.toString(_NATIVE)} was taken from “{holder.title}”.")

    def _clear(self) -> None:
        for command in self._chosen():
            self._keymap.assign(command, [])
        self._show_keys()

    def _reset(self, *commands: Command) -> None:
        self._keymap.reset(*commands)
        self._show_keys()

    def _show_keys(self) -> None:
        self.remark.setText(_ADVICE)
        for command, item in self.items.items():
            # The two Enter keys are one to the reader.
            names = (key.toString(_NATIVE) for key in self._keymap.keys(command))
            item.setText(1, "   ".join(dict.fromkeys(n.replace("Return", "Enter") for n in names)))
            font = item.font(1)
            font.setBold(self._keymap.is_own(command))
            item.setFont(1, font)
