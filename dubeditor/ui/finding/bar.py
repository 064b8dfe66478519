"""The bar over the table that narrows it to the lines sought, and replaces in them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.finding.fields import QueryFields
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.widgets import (
    STRETCH,
    Label,
    close_button,
    column,
    fill,
    frame,
    keep_plain_keys,
    row,
    text_field,
)
from dubeditor.ui.kit.wording import counted
from dubeditor.ui.session import Session
from dubeditor.workflow.adaptation import one_line
from dubeditor.workflow.edits.finding import replace_in_dubs


class FindBar(QFrame):
    """A line that is edited until it no longer matches stays, so nothing shifts under the work."""

    def __init__(self, session: Session, actions: Actions, notices: Notices, dub: QWidget) -> None:
        super().__init__()
        self._session, self._notices, self._dub = session, notices, dub
        self._admitted: dict[int, bool] = {}  # by line id, as of the last search
        self.fields, self.replacement = QueryFields(), text_field("Replace in the dub with")
        self.count = Label(role="muted")
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.count.setMinimumWidth(self.fontMetrics().horizontalAdvance("0000 of 0000"))
        close = close_button("Show all lines")
        one, every = QPushButton("Replace in this line"), QPushButton("Replace in all found")
        buttons = row(self.replacement, one, every, STRETCH, spacing=6, grow=self.replacement)
        self._replacing = frame("", buttons, (0, 0, 0, 0))
        finding = row(self.fields, self.count, close, spacing=6, grow=self.fields)
        fill(self, "", column(finding, self._replacing, spacing=6), (4, 6, 4, 4))
        self.setTabOrder(self.fields.text, self.replacement)
        self.setTabOrder(self.replacement, one)
        self.setTabOrder(one, every)
        keep_plain_keys(self)
        self.hide()

        self.fields.changed.connect(self._filter)
        self.fields.text.returnPressed.connect(self._go_to_dub)
        self.replacement.returnPressed.connect(self._replace_here)
        for button, handler in ((one, self._replace_here), (every, self._replace_all)):
            button.setAutoDefault(True)  # so that Enter presses it
            button.clicked.connect(handler)
        close.clicked.connect(self.dismiss)
        session.rows_replaced.connect(self._renew)
        session.edited.connect(self._offer_cast)
        actions.bind(
            {Command.FIND: lambda: self._open(False), Command.REPLACE: lambda: self._open(True)}
        )

    def dismiss(self) -> None:
        self._dub.setFocus()
        self.hide()
        self._session.leave_out(())

    def _open(self, replacing: bool) -> None:
        self._replacing.setVisible(replacing)
        self.show()
        self._offer_cast()
        self._search()
        self.fields.text.setFocus()
        self.fields.text.selectAll()

    def _offer_cast(self) -> None:
        if self.isVisible():
            lines = self._session.adaptation.lines.values()
            self.fields.offer_cast(line.utterance.character for line in lines)

    def _search(self) -> None:
        query, lines = self.fields.query, self._session.adaptation.lines
        self._narrow({line_id: query.admits(line) for line_id, line in lines.items()})

    def _renew(self) -> None:
        """Only new lines are judged. One beside the current line was made by hand, and stays."""
        if self.isVisible():
            session, query = self._session, self.fields.query
            new = {
                line_id: abs(row - session.row) <= 1 or query.admits(line)
                for row, (line_id, line) in enumerate(session.adaptation.lines.items())
                if line_id not in self._admitted
            }
            self._narrow(self._admitted | new)

    def _narrow(self, admitted: dict[int, bool]) -> None:
        self._admitted, session = admitted, self._session
        session.leave_out({line_id for line_id, found in admitted.items() if not found})
        self.count.setText(f"{sum(map(session.is_found, session.rows))} of {len(session.rows)}")

    def _filter(self) -> None:
        self._search()
        self._go_to_found()

    def _go_to_found(self) -> None:
        session = self._session
        session.go_to(next(filter(session.is_found, session.rows_onward()), session.row))

    def _go_to_dub(self) -> None:
        self._go_to_found()
        self._dub.setFocus()

    def _replace_here(self) -> None:
        self._replace([self._session.row])
        self._session.step(1)

    def _replace_all(self) -> None:
        self._replace(list(filter(self._session.is_found, self._session.rows)))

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
