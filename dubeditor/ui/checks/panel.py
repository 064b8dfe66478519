"""The dock that lists the problems."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from dubeditor.ui.checks.problem_list import KINDS, ProblemList
from dubeditor.ui.checks.problems import Problems
from dubeditor.ui.docks import SIDE_MARGINS
from dubeditor.ui.kit.widgets import Label, column, fill, frame
from dubeditor.ui.session import Session

_FILTERS = [None, *KINDS]


class ChecksPanel(QWidget):
    def __init__(self, session: Session, problems: Problems) -> None:
        super().__init__()
        self._session, self._problems = session, problems
        self.filter = QComboBox()
        self.filter.setAccessibleName("Kind of problem")
        self.filter.addItems([""] * len(_FILTERS))
        self.list = ProblemList(session)
        self.blank = Label(role="muted")
        self.blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        card = frame("card", column(self.filter, self.list, self.blank), (6, 8, 6, 6))
        fill(self, "", column(card), SIDE_MARGINS)
        self.filter.currentIndexChanged.connect(self._refresh)
        self.list.chosen.connect(problems.go_to)
        problems.changed.connect(self._refresh)
        session.moved.connect(self._follow)
        session.edited.connect(self.list.viewport().update)  # its times and characters

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """A filter that cannot be seen must not hide problems from F8."""
        self._problems.kind = None

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        problems = self._problems.all()
        counts = Counter(problem.kind for problem in problems or ())
        for index, each in enumerate(_FILTERS):
            name, count = (KINDS[each][0], counts[each]) if each else ("All kinds", counts.total())
            self.filter.setItemText(index, name if problems is None else f"{name} ({count:,})")
        kind = self._problems.kind = _FILTERS[self.filter.currentIndex()]
        shown = [problem for problem in problems or () if kind in (None, problem.kind)]
        self.list.show_problems(shown)
        self.list.setVisible(bool(shown))
        self.blank.setVisible(not shown)
        nothing = "None of this kind" if problems else "No problems"
        self.blank.setText("Checking…" if problems is None else nothing)

    def _follow(self) -> None:
        self.list.follow(self._session.line_id)
