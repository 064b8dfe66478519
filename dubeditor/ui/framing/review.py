"""The proposed marks in a list, to accept many at once."""

from collections.abc import Mapping
from enum import IntEnum
from itertools import compress
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableView,
    QWidget,
)

from dubeditor.script.timecode import timecode
from dubeditor.script.utterance import Framing
from dubeditor.ui.kit.forms import CANCEL, MARGINS, accepted, dialog_buttons, heading
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.widgets import column, fill, frame, set_role
from dubeditor.ui.kit.wording import counted
from dubeditor.ui.session import Session
from dubeditor.ui.table.model import ROOT, Index, Role
from dubeditor.workflow.edits.framing import alpha_if_marked

FINDINGS = {
    Framing.ON: "Face found: ON?",
    Framing.CLOSE_UP: "Large face: close-up?",
    Framing.OFF: "No face found: OFF?",
}
DETAIL = (
    "Faces that are small, turned away or drawn are often missed, so lines with no face found "
    "start unticked. The video shows the selected line; Space ticks it."
)


class Column(IntEnum):
    PROPOSAL = 0
    ALPHA = 1
    START = 2
    LINE = 3


_HEADINGS = ["Proposal", "α", "Start", "Line"]


class _Proposals(QAbstractTableModel):
    def __init__(self, session: Session, marks: Mapping[int, Framing], parent: QWidget) -> None:
        super().__init__(parent)
        self._adaptation = session.adaptation
        self.marks = list(marks.items())
        self.ticked = [mark is not Framing.OFF for mark in marks.values()]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.marks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation is Qt.Orientation.Horizontal
        return _HEADINGS[section] if across and role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, is_proposal = index.row(), index.column() == Column.PROPOSAL
        if role == Role.DisplayRole:
            return self._text(row, Column(index.column()))
        if role == Role.CheckStateRole and is_proposal:
            return Qt.CheckState.Checked if self.ticked[row] else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and is_proposal and self.marks[row][1] is Framing.OFF:
            return QColor(colours().warning)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.tick([index.row()], Qt.CheckState(value) is Qt.CheckState.Checked)
        return True

    def tick(self, rows: list[int], ticked: bool) -> None:
        for row in rows:
            self.ticked[row] = ticked
        self.dataChanged.emit(self.index(min(rows), 0), self.index(max(rows), 0))

    def _text(self, row: int, column: Column) -> str:
        line_id, mark = self.marks[row]
        line = self._adaptation.lines[line_id]
        match column:
            case Column.PROPOSAL:
                return FINDINGS[mark]
            case Column.ALPHA:
                alphas = line.alpha, alpha_if_marked(self._adaptation, line.utterance, mark)
                return " → ".join(dict.fromkeys(f"{alpha:.2f}" for alpha in alphas))
            case Column.START:
                return timecode(line.utterance.start_ms)
            case Column.LINE:
                return ": ".join(filter(None, (line.utterance.character, line.utterance.source)))


class _Table(QTableView):
    def __init__(self, proposals: _Proposals) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._proposals = proposals
        self.setModel(proposals)
        self.setAccessibleName("Proposed marks")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setResizeContentsPrecision(50)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(Column.LINE, QHeaderView.ResizeMode.Stretch)

    def sizeHintForColumn(self, column: int) -> int:
        """Qt measures the platform's tick box, which is narrower than the style sheet's."""
        return super().sizeHintForColumn(column) + 16

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Space:
            super().keyPressEvent(event)
            return
        selection = self.selectionModel().selection()  # selectedRows() is slow on a long list
        spans = map(selection.at, range(selection.count()))
        if rows := [row for span in spans for row in range(span.top(), span.bottom() + 1)]:
            self._proposals.tick(rows, not all(self._proposals.ticked[row] for row in rows))


class ReviewDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, marks: Mapping[int, Framing]) -> None:
        super().__init__(parent)
        self._session = session
        self._proposals = _Proposals(session, marks, self)
        self.table = _Table(self._proposals)
        buttons = dialog_buttons(self, "", CANCEL)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        set_role(self.ok, "primary")  # so that it is measured in the bold that it is drawn in
        self.resize(720, 480)
        card = frame("card", column(self.table), (4, 2, 2, 4))
        layout = column(
            heading(self, "Proposed marks", DETAIL), card, buttons, spacing=12, grow=card
        )
        fill(self, "", layout, MARGINS)
        self.table.selectionModel().currentRowChanged.connect(self._show_line)
        onward = (session.line_at(row).utterance.id for row in session.rows_onward())
        self.table.selectRow(list(marks).index(next(filter(marks.__contains__, onward))))
        self.table.setFocus()
        self._proposals.dataChanged.connect(self._count)
        self._count()

    def ask(self) -> dict[int, Framing]:
        """The marks that were accepted, by line id."""
        if not accepted(self):
            return {}
        return dict(compress(self._proposals.marks, self._proposals.ticked))

    def _show_line(self, index: QModelIndex) -> None:
        self._session.go_to_line(self._proposals.marks[index.row()][0])

    def _count(self) -> None:
        ticked = sum(self._proposals.ticked)
        self.ok.setText(f"Accept {counted(ticked, 'mark')}")
        self.ok.setEnabled(ticked > 0)
