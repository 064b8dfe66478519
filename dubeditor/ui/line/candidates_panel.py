"""The current line's slider, over the candidates that it ranks."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from dubeditor.fit.line import FAR, Line
from dubeditor.fit.ranking import closest_fit
from dubeditor.ui.actions import Actions
from dubeditor.ui.alpha import AlphaControl
from dubeditor.ui.commands import Command
from dubeditor.ui.line.candidate_list import CandidateList
from dubeditor.ui.session import Session
from dubeditor.ui.widgets import ElidedLabel, Label, column, fill, row, set_role, tool_button
from dubeditor.ui.wording import counted, signed


class CandidatesPanel(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.alpha = AlphaControl("Line α", "For this line. Grey follows the episode.")
        self.list = CandidateList(session.line)
        self.absence = Label(role="muted", wrap=True)
        self.absence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.absence.setMargin(16)
        self.hint = ElidedLabel(role="muted")
        self._reset = tool_button(actions[Command.LINE_ALPHA_RESET])
        policy = self._reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the slider would shrink under the mouse
        self._reset.setSizePolicy(policy)
        head = row(self.alpha, self._reset, spacing=4, grow=self.alpha)
        foot = row(self.hint, tool_button(actions[Command.CLOSEST_FIT], True), grow=self.hint)
        for bar in (head, foot):
            bar.setContentsMargins(8, 0, 2, 0)
        body = row(self.list, self.absence)  # other views of the candidates belong in this row
        fill(self, "card", column(head, body, foot, spacing=4, grow=body), (6, 7, 4, 4))
        session.line_changed.connect(self._refresh)
        session.moved.connect(self.list.scrollToTop)
        self.alpha.moved.connect(self.list.scrollToTop)
        self._refresh()

    def _refresh(self) -> None:
        line = self._session.line
        own = line.utterance.alpha is not None
        self.alpha.show_alpha(line.alpha, own)
        self._reset.setVisible(own)
        self.list.candidates.show_line(line)
        self.list.setVisible(bool(line.candidates))
        self.absence.setVisible(not line.candidates)
        if not line.candidates:
            why = f"This line could not be translated.\n{line.failure}"
            self.absence.setText("No candidates yet." if line.pending else why)
            set_role(self.absence, "muted" if line.pending else "bad")
        self.hint.setText(self._hint(line))

    def _hint(self, line: Line) -> str:
        closest = closest_fit(line.candidates, line.budget)
        if closest is None:
            return ""
        best = closest.syllables - line.budget
        if line.misfit is not None and abs(line.misfit) > max(FAR, abs(best)):
            key = self._actions.key(Command.CLOSEST_FIT)
            fit = f"is {signed(best)}" if best else "fits exactly"
            return f"Far off. {key} picks one that {fit}"
        key = self._actions.key(Command.PICK_1)
        return f"{counted(len(line.candidates), 'candidate')} · {key} to 9 picks"
