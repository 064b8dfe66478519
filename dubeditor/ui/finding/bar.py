"""The bar over the table that narrows it to the lines sought, and replaces in them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QToolButton, QWidget

from dubeditor.ui.actions import Actions
from dubeditor.ui.commands import Command
from dubeditor.ui.finding.fields import QueryFields
from dubeditor.ui.notices import Notices
from dubeditor.ui.painting import icon
from dubeditor.ui.session import Session
from dubeditor.ui.theme import colours
from dubeditor.ui.widgets import STRETCH, Label, column, fill, frame, keep_enter, row, text_field
from dubeditor.ui.wording import counted
from dubeditor.workflow.adaptation import one_line
from dubeditor.workflow.finding import Query, replace_in_dubs


class FindBar(QFrame):
    """A line that is edited until it no longer matches stays, so nothing shifts under the work."""

    def __init__(self, session: Session, actions: Actions, notices: Notices, dub: QWidget) -> None:
        super().__init__()
        self._session, self._notices, self._dub = session, notices, dub
        self.fields, self.replacement = QueryFields(), text_field("Replace in the dub with")
        self.count = Label(role="muted")
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.count.setMinimumWidth(self.fontMetrics().horizontalAdvance("0000 of 0000"))
        close = QToolButton(toolTip="Show all lines (Esc)", icon=icon("close", colours().muted))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        one, every = QPushButton("Replace in this line"), QPushButton("Replace in all shown")
        buttons = row(self.replacement, one, every, STRETCH, spacing=6, grow=self.replacement)
        self._replacing = frame("", buttons, (0, 0, 0, 0))
        finding = row(self.fields, self.count, close, spacing=6, grow=self.fields)
        fill(self, "", column(finding, self._replacing, spacing=6), (4, 6, 4, 4))
        self.setTabOrder(self.fields.text, self.replacement)
        self.setTabOrder(self.replacement, one)
        self.setTabOrder(one, every)
        keep_enter(self)
        self.hide()

        self.fields.changed.connect(self._filter)
        self.fields.text.returnPressed.connect(dub.setFocus)
        self.replacement.returnPressed.connect(self._replace_here)
        for button, handler in ((one, self._replace_here), (every, self._replace_all)):
            button.setAutoDefault(True)  # so that Enter presses it
            button.clicked.connect(handler)
        close.clicked.connect(self.dismiss)
        session.rows_replaced.connect(self._renew)
        actions.bind(
            {Command.FIND: lambda: self._open(False), Command.REPLACE: lambda: self._open(True)}
        )

    def dismiss(self) -> None:
        self._dub.setFocus()
        self.hide()
        self._session.show_only(None)

    def _open(self, replacing: bool) -> None:
        self._replacing.setVisible(replacing)
        self.show()
        self._renew()
        self._filter()
        self.fields.text.setFocus()
        self.fields.text.selectAll()

    def _renew(self) -> None:
        if self.isVisible():
            lines = self._session.adaptation.lines.values()
            self.fields.offer_cast(line.utterance.character for line in lines)
            self._narrow(self._session.row)

    def _filter(self) -> None:
        if (found := self._narrow()) and self._session.row not in found:
            self._session.go_to(next((r for r in found if r > self._session.row), found[0]))

    def _narrow(self, *also: int) -> list[int]:
        session, query = self._session, self.fields.query
        found = [row for row in session.rows if query.admits(session.line_at(row))]
        self.count.setText(f"{len(found)} of {len(session.rows)}")
        session.show_only(None if query == Query() else {*found, *also})
        return found

    def _replace_here(self) -> None:
        self._replace([self._session.row])
        self._session.step(1)

    def _replace_all(self) -> None:
        self._replace([row for row in self._session.rows if self._session.is_shown(row)])

    def _replace(self, rows: list[int]) -> None:
        lines, query = map(self._session.line_at, rows), self.fields.query
        replacement = one_line(f"|{self.replacement.text()}|")[1:-1]  # its outer spaces count
        with self._session.editing() as adaptation:
            done = replace_in_dubs(adaptation, lines, query, replacement)
            if done.withdrawn:
                self._notices.inform(
                    f"Replaced in {counted(done.lines, 'line')}. The length changed in "
                    f"{counted(done.withdrawn, 'approved line')}; approve again."
                )
            elif len(rows) > 1 or not done.lines:
                self._notices.remark(f"Replaced in {counted(done.lines, 'line')}.")
