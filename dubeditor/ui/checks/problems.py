"""The episode's problems, kept up to date in the background, and the key that goes to the next."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.chore import Chore
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.session import Session
from dubeditor.workflow.checks.checker import Checker
from dubeditor.workflow.checks.problem import Kind, Problem
from dubeditor.workflow.edits.annotating import waive

AT_ONCE_MS = 40  # how long a key press may search before the rest is left to the background


class Problems(QObject):
    """Nothing is checked until somebody asks."""

    changed = Signal()  # every line has been checked, and something differs from the last time

    def __init__(self, session: Session, actions: Actions, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._actions, self._notices = session, actions, notices
        self._checker = Checker(session.adaptation)
        self._chore = Chore(self._work, self)
        self._asked = False
        self._direction = 0  # in which a key is looking for a problem
        self._remark = ""
        self._all: list[Problem] | None = None
        self.kind: Kind | None = None  # the only one that the keys go to
        actions.bind(
            {
                Command.NEXT_PROBLEM: lambda: self._seek(1),
                Command.PREVIOUS_PROBLEM: lambda: self._seek(-1),
                Command.WAIVE: self._waive,
            }
        )
        session.rows_changed.connect(self._recheck)
        session.rows_replaced.connect(self._recheck)
        session.moved.connect(self._leave)
        session.edited.connect(self._leave)

    @property
    def checking(self) -> bool:
        return self._chore.running

    def all(self) -> list[Problem] | None:
        """In script order, as of the last `changed`. None before the first."""
        self._begin()
        return self._all

    def go_to(self, line_id: int) -> None:
        """Show the line, with the keyboard in its dub."""
        self._session.go_to_line(line_id)
        self._actions[Command.EDIT_TEXT].trigger()

    def _begin(self) -> None:
        if not self._asked:
            self._asked = True
            self._chore.restart()

    def _recheck(self) -> None:
        if self._asked:
            self._chore.restart()

    def _seek(self, direction: int) -> None:
        self._asked, self._direction = True, direction
        self._chore.restart()
        self._chore.advance(AT_ONCE_MS)

    def _waive(self) -> None:
        line = self._session.line
        problems = self._checker.check_now(line.utterance.id)
        with self._session.editing() as adaptation:
            waive(adaptation, line.utterance.id, (problem.message for problem in problems))
        if self._session.line.utterance.waived != line.utterance.waived:
            self._say("Accepted. The same key takes that back." if problems else "Reported again.")
        elif not problems:
            self._say("This line has no problem.")

    def _leave(self) -> None:
        """A person who has gone on to something else is not pulled away from it."""
        self._direction = 0
        self._notices.withdraw(self._remark)

    def _work(self) -> Iterator[None]:
        yield from self._checker.compare()
        if self._direction:
            yield from self._go_to_next()
        found = []
        for line_id in self._session.adaptation.lines:
            found += self._checker.check(line_id)
            yield
        if found != self._all:
            self._all = found
            self.changed.emit()

    def _go_to_next(self) -> Iterator[None]:
        session = self._session
        current, *others = session.rows_onward()
        for row in filter(session.is_found, (*others[:: self._direction], current)):
            problems = self._checker.check(session.line_at(row).utterance.id)
            if any(self.kind in (None, problem.kind) for problem in problems):
                session.go_to(row)
                only = "This is the only one. " if row == current else ""
                self._say(only + " ".join(problem.message for problem in problems))
                return
            yield
            if not self._direction:
                return
        lines = "line that the filter finds" if session.is_narrowed else "line"
        self._say(f"No {lines} has a problem{' of this kind' if self.kind else ''}.")

    def _say(self, remark: str) -> None:
        self._leave()
        self._remark = remark
        self._notices.remark(remark)
