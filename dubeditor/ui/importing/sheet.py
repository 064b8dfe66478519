"""A few rows of a file, to look at."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from dubeditor.ui.kit.painting import LEFT

WIDEST_COLUMN = 260


class Sheet(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAccessibleName(name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setStretchLastSection(True)

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.clear()
        self.setColumnCount(len(headings))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(list(headings))
        for number, cells in enumerate(rows):
            for place, text in enumerate(cells[: len(headings)]):
                self.setItem(number, place, QTableWidgetItem(" ".join(text.split())))
        for place in range(len(headings) - 1):
            needed = max(
                self.sizeHintForColumn(place), self.horizontalHeader().sectionSizeHint(place)
            )
            self.setColumnWidth(place, min(WIDEST_COLUMN, needed + 12))
