"""The commands that mark a line, and the proposals that they can accept."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from dubeditor.fit.line import Line
from dubeditor.script.utterance import Framing
from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.framing.review import ReviewDialog
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.session import Session
from dubeditor.workflow.edits.framing import accept_marks, exact_mark, proposal, toggle_mark

MARKS = {
    Command.MARK_ON: Framing.ON,
    Command.MARK_OFF: Framing.OFF,
    Command.MARK_CLOSE_UP: Framing.CLOSE_UP,
}


class FramingCommands(QObject):
    changed = Signal()  # the current line's mark or proposal may be another

    def __init__(
        self, session: Session, analysis: MediaAnalysis, actions: Actions, notices: Notices
    ) -> None:
        super().__init__(session)
        self._session, self._analysis = session, analysis
        self._actions, self._notices = actions, notices
        actions.bind({command: partial(self._toggle, mark) for command, mark in MARKS.items()})
        actions.bind({Command.ACCEPT_MARK: self._accept, Command.REVIEW_MARKS: self._review})
        session.line_changed.connect(self._refresh)
        analysis.found.connect(self._refresh)
        self._refresh()

    def proposal_for(self, line: Line) -> Framing | None:
        """OFF only says that no face was found, and is to be worded so."""
        picture = self._analysis.findings.picture
        return proposal(picture, line.utterance) if picture else None

    def _refresh(self) -> None:
        current = exact_mark(self._session.line.utterance)
        for command, mark in MARKS.items():
            self._actions[command].setChecked(mark is current)
        self.changed.emit()

    def _toggle(self, mark: Framing) -> None:
        with self._session.editing() as adaptation:
            toggle_mark(adaptation, self._session.line_id, mark)

    def _accept(self) -> None:
        line = self._session.line
        if mark := self.proposal_for(line):
            self._take({line.utterance.id: mark})
        elif line.utterance.framing:
            self._notices.remark("This line already has a mark.")
        else:
            self._notices.remark(self._why_no_picture() or "The picture was not seen at this line.")

    def _review(self) -> None:
        lines = self._session.adaptation.lines.items()
        marks = {line_id: mark for line_id, line in lines if (mark := self.proposal_for(line))}
        if not marks:
            self._notices.remark(self._why_no_picture() or "No proposed marks are left.")
        elif chosen := ReviewDialog(self._notices.window(), self._session, marks).ask():
            self._take(chosen)

    def _take(self, marks: dict[int, Framing]) -> None:
        with self._session.editing() as adaptation:
            accept_marks(adaptation, marks)

    def _why_no_picture(self) -> str:
        picture = self._analysis.findings.picture
        if picture and picture.sightings:
            return ""
        if self._analysis.activity:
            return "Marks are proposed once the video has been analysed."
        return "There is no picture to propose marks from."
