"""Asks what the columns of a dialogue list hold."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from dubeditor.ui.importing.sheet import Sheet
from dubeditor.ui.kit.choices import narrow_box, offer
from dubeditor.ui.kit.forms import MARGINS, accepted, dialog_buttons
from dubeditor.ui.kit.widgets import Label, column, fill, frame, row

# By the roles of ReadOptions.columns.
_ROLES = {
    "source": "&Dialogue",
    "character": "&Character",
    "start": "&Start",
    "end": "&End",
    "duration": "D&uration",
    "dub": "&Translation",
    "on_screen": "&On or off screen",
    "note": "&Notes",
}


class ColumnsDialog(QDialog):
    def __init__(
        self, parent: QWidget, rows: Sequence[Sequence[str]], columns: Mapping[str, int]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns")
        self.resize(960, 460)
        self._rows = rows
        self._names = {n: f"Column {n + 1}" for n in range(max(map(len, rows), default=0))}
        self._sheet = Sheet("First rows")
        self._remark = Label(role="muted", wrap=True)
        self._buttons = dialog_buttons(self, "OK", QDialogButtonBox.StandardButton.Cancel)
        self.boxes = {
            role: offer(narrow_box(), {"": "None"} | self._names, columns.get(role, ""))
            for role in _ROLES
        }
        form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        for role, box in self.boxes.items():
            form.addRow(_ROLES[role], box)
            box.currentIndexChanged.connect(self._show_choice)
        sheet = frame("card", column(self._sheet), (4, 2, 4, 4))
        body = row(sheet, spacing=20, grow=sheet)
        body.insertLayout(0, form)
        heading = Label("What do the columns hold?", "title", 1.25)
        foot = row(self._remark, self._buttons, grow=self._remark)
        fill(self, "", column(heading, body, foot, spacing=14, grow=body), MARGINS)
        self.boxes["source"].setFocus()
        self._show_choice()

    def ask(self) -> dict[str, int] | None:
        return self._columns() if accepted(self) else None

    def _columns(self) -> dict[str, int]:
        chosen = {role: box.currentData() for role, box in self.boxes.items()}
        return {role: int(place) for role, place in chosen.items() if place}

    def _show_choice(self) -> None:
        columns = self._columns()
        roles = {n: f"{n + 1} · {_ROLES[role].replace('&', '')}" for role, n in columns.items()}
        self._sheet.show_rows([roles.get(n, str(n + 1)) for n in self._names], self._rows)
        problem = ""
        if "source" not in columns:
            problem = "Choose the column with the dialogue."
        elif len(roles) < len(columns):
            problem = "A column can hold only one thing."
        self._remark.setText(problem)
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(not problem)
