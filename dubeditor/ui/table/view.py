"""The table: choosing a line, and dragging its slider."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from dubeditor.script.timecode import timecode
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import ROW_MENU, Command
from dubeditor.ui.kit.painting import CHIP, slider_fraction
from dubeditor.ui.session import Session
from dubeditor.ui.table.delegate import (
    ICON_WIDTH,
    PADDING,
    SLIDER_WIDTH,
    LineDelegate,
    reset_rect,
    slider_rect,
)
from dubeditor.ui.table.model import HEADINGS, NUMBERS, Column, Index, LinesModel

WIDEST_CHARACTER = 150
NOTE_WIDTH = 130


class LinesTable(QTableView):
    alpha_dragged = Signal(float)  # of the current line
    alpha_reset = Signal()
    typed = Signal(str)

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._session, self._actions = session, actions
        self._slider: QRect | None = None  # the one being dragged
        self.setAccessibleName("Lines")
        self.setTabKeyNavigation(False)
        self.setModel(LinesModel(session))
        self.setItemDelegate(LineDelegate(session, self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)  # the session has the one row
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 13)
        self._size_columns()
        self._show_columns()
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.doubleClicked.connect(actions[Command.EDIT_TEXT].trigger)
        session.moved.connect(self._follow)
        session.edited.connect(self._show_columns)
        session.narrowed.connect(self._hide_rows)
        session.rows_replaced.connect(self._size_columns)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.setCurrentIndex(self.model().index(self._session.row, Column.TIME))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._actions.pop_up(ROW_MENU, self, event.globalPos())

    def keyboardSearch(self, search: str) -> None:
        """Whoever types on a row means its dub. Qt would jump to a row that begins that way."""
        # A digit or a space gets here only when its command has nothing to do.
        if search.isprintable() and search.strip() and not search.isdigit():
            self.typed.emit(search)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        cell = self.visualRect(index)
        super().mousePressEvent(event)
        if index.column() != Column.ALPHA or event.button() != Qt.MouseButton.LeftButton:
            return
        if slider_rect(cell).contains(point):
            self._slider = slider_rect(cell)
            self.mouseMoveEvent(event)
        elif reset_rect(cell).contains(point):
            self.alpha_reset.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._slider:
            self.alpha_dragged.emit(round(slider_fraction(self._slider, event.position().x()), 2))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._slider = None
        self._session.end_gesture()
        super().mouseReleaseEvent(event)

    def _choose(self, index: Index) -> None:
        self._session.go_to(index.row())

    def _follow(self) -> None:
        row, model = self._session.row, self.model()
        if self._session.is_narrowed:
            self._hide_rows()
        if self.currentIndex().row() != row:
            # Keep the next lines in sight, except under the mouse, where nothing should shift.
            for near in (row - 1, row + 2):
                self.scrollTo(model.index(max(0, min(near, model.rowCount() - 1)), Column.TIME))
            self.setCurrentIndex(model.index(row, Column.TIME))
        self.viewport().update()

    def _size_columns(self) -> None:
        def width(*texts: str) -> int:
            return max(map(self.fontMetrics().horizontalAdvance, texts)) + 2 * PADDING + 4

        utterances = self._session.adaptation.script.utterances.values()
        characters = {utterance.character for utterance in utterances}
        widths = {column: width(HEADINGS[column][0]) + 6 for column in NUMBERS} | {
            Column.TIME: width(timecode(max(utterance.start_ms for utterance in utterances))),
            Column.CHARACTER: min(WIDEST_CHARACTER, width("Character  ", *characters)),
            Column.ON_SCREEN: width("Close-up", "Screen  "),
            Column.NOTE: NOTE_WIDTH,
            Column.MISFIT: CHIP.width() + 2 * PADDING,
            Column.STATUS: width("Approved") + ICON_WIDTH + PADDING,
            Column.ALPHA: SLIDER_WIDTH + width("0.00") + ICON_WIDTH - PADDING,
        }
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for column, pixels in widths.items():
            self.setColumnWidth(column, pixels)
        for column in (Column.SOURCE, Column.DUB):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def _show_columns(self) -> None:
        """A column that no line uses takes no room."""
        script = self._session.adaptation.script
        utterances = script.utterances.values()
        budgets = script.settings.pace != 1 or any(each.budget for each in utterances)
        for column, used in (
            (Column.CHARACTER, any(each.character for each in utterances)),
            (Column.ON_SCREEN, any(each.on_screen or each.close_up for each in utterances)),
            (Column.NOTE, any(each.note for each in utterances)),
            (Column.BUDGET, budgets),
            (Column.FROM_SOURCE, budgets),
        ):
            self.setColumnHidden(column, not used)

    def _hide_rows(self) -> None:
        session = self._session
        self.setUpdatesEnabled(False)
        for row in session.rows:
            self.setRowHidden(row, row != session.row and not session.is_found(row))
        self.setUpdatesEnabled(True)
        self.scrollTo(self.currentIndex())
