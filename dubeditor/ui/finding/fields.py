"""The controls that spell out a query."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QToolButton, QWidget

from dubeditor.ui.kit.choices import narrow_box, offer
from dubeditor.ui.kit.widgets import fill, row, text_field
from dubeditor.workflow.edits.finding import FITS, STATUSES, Place, Query


def _switch(text: str, meaning: str) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setCheckable(True)
    button.setToolTip(meaning)
    button.setAccessibleName(meaning)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _box(name: str, choices: Iterable[str]) -> QComboBox:
    box = offer(QComboBox(), {choice: choice for choice in choices})
    box.setAccessibleName(name)
    return box


class QueryFields(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = text_field("Find")
        self.match_case, self.whole_words = (
            _switch("Aa", "Match case"),
            _switch("Word", "Whole words"),
        )
        self.place, self.status = _box("Where", Place), _box("Status", STATUSES)
        self.fit = _box("Fit", FITS)
        self.character = narrow_box()
        self.character.setAccessibleName("Character")
        self._boxes = self.place, self.character, self.status, self.fit
        switches = self.match_case, self.whole_words
        fill(self, "", row(self.text, *switches, *self._boxes, spacing=6, grow=self.text), (0,) * 4)
        self.text.textEdited.connect(self.changed)
        for switch in switches:
            switch.clicked.connect(self.changed)
        for box in self._boxes:
            box.activated.connect(self.changed)

    @property
    def query(self) -> Query:
        return Query(
            self.text.text(),
            Place(self.place.currentData()),
            self.whole_words.isChecked(),
            self.match_case.isChecked(),
            self.character.currentData() or None,
            self.status.currentData(),
            self.fit.currentData(),
        )

    def offer_cast(self, names: Iterable[str]) -> None:
        """The chosen one stays, even if renamed, for as long as the table is narrowed by it."""
        chosen = self.character.currentData()
        cast = {name: name for name in sorted(filter(None, {*names, chosen}), key=str.casefold)}
        offer(self.character, {"": "Everyone"} | cast, chosen)
        self.character.setVisible(bool(cast))
