"""Problems as rows of two lines: what and where, then the message."""

from PySide6.QtCore import QAbstractListModel, QRect, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from dubeditor.script.timecode import timecode
from dubeditor.ui.kit.painting import RIGHT, paint_icon, paint_pill, paint_text
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.widgets import ENTER
from dubeditor.ui.kit.wording import plain_tooltip
from dubeditor.ui.session import Session
from dubeditor.ui.table.model import ROOT, Index, Role
from dubeditor.workflow.checks.problem import ACCEPTED_BY_APPROVAL, Kind, Problem

# The name and the icon of each kind.
KINDS = {
    Kind.UNTRANSLATED: ("Untranslated", "circle-outline"),
    Kind.OVER: ("Over budget", "arrow-expand-horizontal"),
    Kind.UNDER: ("Under budget", "arrow-collapse-horizontal"),
    Kind.FAST: ("Too fast to say", "speedometer"),
    Kind.GLOSSARY: ("Glossary miss", "book-open-variant"),
    Kind.NUMBER: ("Changed number", "pound"),
    Kind.ADDRESS: ("Form of address", "account-switch-outline"),
    Kind.OVERLAP: ("Overlap", "layers-outline"),
}
PADDING, ICON = 6, 30


class _Model(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.problems: list[Problem] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.problems)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role == Role.ToolTipRole:
            return plain_tooltip(self.problems[index.row()].message)
        return self.problems[index.row()].message if role == Role.DisplayRole else None

    def show(self, problems: list[Problem]) -> None:
        """Rows come and go at the end, since a reset would scroll the list to its top."""
        old, new = len(self.problems), len(problems)
        if new > old:
            self.beginInsertRows(ROOT, old, new - 1)
            self.problems = problems
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(ROOT, new, old - 1)
            self.problems = problems
            self.endRemoveRows()
        self.problems = problems


class _Delegate(QStyledItemDelegate):
    def __init__(self, session: Session, view: ProblemList) -> None:
        super().__init__(view)
        self._session, self._view = session, view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        scheme, problem = colours(), self._view.problems[index.row()]
        line = self._session.adaptation.lines.get(problem.line_id)
        if line is None:  # deleted a moment ago
            return
        painter.save()
        if problem.line_id == self._session.line_id:
            paint_pill(painter, option.rect, QColor(scheme.selected), 0)
        if self._view.hasFocus() and option.state & QStyle.StateFlag.State_HasFocus:
            paint_pill(painter, option.rect, QColor(scheme.marked), 0)
        name, icon = KINDS[problem.kind]
        height = option.fontMetrics.height()
        left, top = option.rect.x(), option.rect.y() + PADDING
        colour = scheme.warning if problem.kind in ACCEPTED_BY_APPROVAL else scheme.bad
        paint_icon(painter, QRect(left, top, ICON, height), icon, colour)
        head = QRect(left + ICON, top, option.rect.width() - ICON - PADDING, height)
        place = f"{line.utterance.character}  {timecode(line.utterance.start_ms)}"
        paint_text(painter, head, name, scheme.text)
        rest = head.adjusted(option.fontMetrics.horizontalAdvance(name) + 2 * PADDING, 0, 0, 0)
        paint_text(painter, rest, place.strip(), scheme.muted, RIGHT)
        message = problem.message
        if problem.kind is Kind.UNTRANSLATED:  # which its name has said
            message = line.failure or line.utterance.source
        paint_text(painter, head.translated(0, height + 1), message, scheme.muted)
        painter.restore()


class ProblemList(QTableView):
    """A table of one column, as a QListView would ask for every row whenever their number moves."""

    chosen = Signal(int)  # a line's id

    def __init__(self, session: Session) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._model = _Model()
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(session, self))
        self.setAccessibleName("Problems")
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * (self.fontMetrics().height() + PADDING) + 1)
        self.clicked.connect(self._choose)

    @property
    def problems(self) -> list[Problem]:
        return self._model.problems

    def show_problems(self, problems: list[Problem]) -> None:
        self._model.show(problems)
        self.viewport().update()

    def follow(self, line_id: int) -> None:
        rows = [row for row, problem in enumerate(self.problems) if problem.line_id == line_id]
        if rows and self.currentIndex().row() not in rows:
            self.setCurrentIndex(self._model.index(rows[0]))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _choose(self, index: Index) -> None:
        if index.isValid():
            self.chosen.emit(self.problems[index.row()].line_id)
