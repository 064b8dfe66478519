"""A table that is short of room gives up its lesser columns, and keeps its row in sight."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QHeaderView, QTableView

_ROOMY = 38  # average characters that each stretching column should have


class Folding(QObject):
    """`spare` holds groups of columns, the first to go first. Nothing else may hide them."""

    def __init__(self, table: QTableView, *spare: Sequence[int]) -> None:
        super().__init__(table)
        self._table, self._spare = table, spare
        self._widths: dict[int, int] = {}  # Qt gives a hidden column none
        table.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fold()
            QTimer.singleShot(0, self, self._show_row)  # once the table has laid itself out
        return False

    def _show_row(self) -> None:
        self._table.scrollTo(self._table.currentIndex())

    def _fold(self) -> None:
        table, header = self._table, self._table.horizontalHeader()
        spare = {column for group in self._spare for column in group}
        self._widths |= {column: width for column in spare if (width := table.columnWidth(column))}
        room = table.width() - sum(self._widths.values())
        for column in set(range(header.count())) - spare:
            if header.sectionResizeMode(column) is QHeaderView.ResizeMode.Stretch:
                room -= _ROOMY * table.fontMetrics().averageCharWidth()
            else:
                room -= table.columnWidth(column)
        for group in self._spare:
            short = room < 0
            for column in group:
                table.setColumnHidden(column, short)
                room += self._widths[column]
