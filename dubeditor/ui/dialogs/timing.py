"""Questions about a line's character, and about a line to insert."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QWidget

from dubeditor.script.structure.cuts import letters
from dubeditor.ui.kit.forms import Form
from dubeditor.ui.kit.widgets import ENTER, set_role, text_field
from dubeditor.ui.kit.wording import counted
from dubeditor.workflow.edits.restructuring import MAX_NAME_CHARACTERS


class _NameEdit(QLineEdit):
    """The rest of a known name appears as it is typed. Up and Down go through the cast."""

    def __init__(self, name: str, cast: Iterable[str]) -> None:
        super().__init__(name, maxLength=MAX_NAME_CHARACTERS, placeholderText="Nobody named")
        self._cast = list(cast)
        self.setAccessibleName("Character")
        set_role(self, "field")
        completer = QCompleter(self._cast, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)

    def name(self, present: str = "") -> str:
        """As the cast spells it, unless it is the `present` name that is being respelt."""
        typed = " ".join(self.text().split())
        completed = self.hasSelectedText() and self.selectionStart() > 0
        if typed in self._cast or (typed.casefold() == present.casefold() and not completed):
            return typed
        return next((name for name in self._cast if name.casefold() == typed.casefold()), typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._cast:
            down, name = event.key() == Qt.Key.Key_Down, self.name()
            index = self._cast.index(name) if name in self._cast else -down
            self.setText(self._cast[(index + (1 if down else -1)) % len(self._cast)])
            self.selectAll()
        elif event.key() in ENTER:
            event.ignore()  # Qt would spend it on accepting the completion
        else:
            super().keyPressEvent(event)


def ask_for_name(parent: QWidget, present: str, cast: Mapping[str, int]) -> tuple[str, bool] | None:
    """The name, and whether it is for all of the character's lines. `cast` counts them."""
    name = _NameEdit(present, filter(None, cast))
    lines = counted(cast[present], "line")
    offer = f"of {present.replace('&', '&&')}" if present else "without a character"
    everywhere = QCheckBox(f"Change &all {lines} {offer}")
    detail = "Who says this line." + (" ↑ and ↓ go through the cast." if any(cast) else "")
    form = Form(parent, "Edit the character", detail, {}, name, everywhere)
    everywhere.setVisible(cast[present] > 1)
    name.selectAll()
    return (name.name(present), everywhere.isChecked()) if form.ask() else None


def ask_for_line(parent: QWidget, where: str, cast: Iterable[str]) -> tuple[str, str] | None:
    """The source and the character of a new line."""
    source, name = text_field("Source"), _NameEdit("", filter(None, cast))
    source.setPlaceholderText("In the language of the original")
    form = Form(
        parent, "Insert a line", where, {"&Source": source, "&Character": name}, accept="Insert"
    )
    form.ok.setEnabled(False)
    source.textChanged.connect(lambda text: form.ok.setEnabled(letters(text) > 0))
    return (source.text(), name.name()) if form.ask() else None
