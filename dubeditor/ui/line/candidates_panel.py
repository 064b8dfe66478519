"""The current line's slider, over the candidates that it ranks; or suggestions in their place."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from dubeditor.fit.line import FAR, Line
from dubeditor.fit.ranking import closest_fit
from dubeditor.fit.suggestions import Suggestions, Wish
from dubeditor.script.candidate import Candidate
from dubeditor.script.glossary.terms import missed_terms, terms_in
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.alpha import AlphaControl
from dubeditor.ui.kit.widgets import (
    ElidedLabel,
    Label,
    column,
    fill,
    frame,
    row,
    set_role,
    tool_button,
)
from dubeditor.ui.kit.wording import counted, signed
from dubeditor.ui.line.candidate_list import CandidateList, Remembered
from dubeditor.ui.line.chips import TermChips, WordChips
from dubeditor.ui.line.plot import CandidatePlot
from dubeditor.ui.session import Session
from dubeditor.workflow.memory.episode import Match

PLOT_FROM_HEIGHT = 360

_BAR = (8, 0, 2, 0)  # margins
_WISHED = {
    Wish.ENDINGS: "ending",
    Wish.SHORTER: "shorter wording",
    Wish.LONGER: "longer wording",
    Wish.OTHER: "other wording",
}


class CandidatesPanel(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._matches: list[Remembered] = []
        self.alpha = AlphaControl("Line α", "For this line. Grey follows its mark or the episode.")
        self.list = CandidateList(session.line)
        self.absence = Label(role="muted", wrap=True)
        self.absence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.absence.setMargin(16)
        self.hint = ElidedLabel(role="muted")
        self._reset = tool_button(actions[Command.LINE_ALPHA_RESET])
        policy = self._reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the slider would shrink under the mouse
        self._reset.setSizePolicy(policy)
        self.heading = ElidedLabel(role="strong")
        back = tool_button(actions[Command.LEAVE_TEXT])
        back.setToolTip("Back to the line’s candidates")
        self._ranking = frame("", row(self.alpha, self._reset, spacing=4, grow=self.alpha), _BAR)
        self._suggesting = frame("", row(self.heading, back, grow=self.heading), _BAR)
        self.terms, self.chips = TermChips(), WordChips()
        self.plot = CandidatePlot()
        foot = row(self.hint, tool_button(actions[Command.CLOSEST_FIT], True), grow=self.hint)
        foot.setContentsMargins(*_BAR)
        body = column(self.list, self.absence)
        parts = self._ranking, self._suggesting, self.terms, self.chips, body, self.plot, foot
        fill(self, "card", column(*parts, spacing=4, grow=body), (6, 7, 4, 4))
        for change in (session.line_changed, session.suggestions_changed, actions.rebound):
            change.connect(self._refresh)
        for change in (session.moved, session.suggestions_changed, self.alpha.moved):
            change.connect(self.list.scrollToTop)
        self._refresh()

    def show_matches(self, matches: Sequence[Match]) -> None:
        count = self._session.adaptation.count_dub
        self._matches = [Remembered(match, count(match.text)) for match in matches]
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_plot()

    def _show_plot(self) -> None:
        """Where room is short, the candidates come first."""
        self.plot.setVisible(self.height() >= PLOT_FROM_HEIGHT and bool(self._session.offered))

    def _refresh(self) -> None:
        session = self._session
        line, suggestions, offered = session.line, session.suggestions, session.offered
        own = line.utterance.alpha is not None
        self.alpha.show_alpha(line.alpha, own)
        self._reset.setVisible(own)
        self._ranking.setVisible(suggestions is None)
        self._suggesting.setVisible(suggestions is not None)
        if suggestions:
            self.heading.setText(_heading(suggestions))
        self.chips.show_words(line.utterance.required, line.utterance.banned)
        glossary, source = session.adaptation.settings.glossary, line.utterance.source
        missed = missed_terms(glossary, source, line.text) if line.text.strip() else []
        self.terms.show_terms(terms_in(glossary, source), missed)
        matches = [] if suggestions else self._matches
        self.list.candidates.show_line(line, offered, matches)
        self.plot.show_line(line, offered)
        self.list.setVisible(bool(offered or matches))
        self._show_plot()
        self.absence.setVisible(not offered)
        if not offered:
            self.absence.setText(_why_none(line, suggestions))
            set_role(self.absence, "muted" if suggestions or line.pending else "bad")
        self.hint.setText(self._hint(line, offered))

    def _hint(self, line: Line, offered: Sequence[Candidate]) -> str:
        closest = closest_fit(offered, line.budget)
        takes = f"{self._actions.key(Command.TAKE_MATCH)} takes the match"
        if closest is None:
            return takes if self._matches and not self._session.suggestions else ""
        first, last = map(self._actions.key, (Command.PICK_1, Command.PICK_9))
        picks = f"{first} to {last.removeprefix(first[:-1])} picks"
        if self._session.suggestions:
            return f"{counted(len(offered), 'suggestion')} · {picks}"
        best = closest.syllables - line.budget
        if line.misfit is not None and abs(line.misfit) > max(FAR, abs(best)):
            key = self._actions.key(Command.CLOSEST_FIT)
            fit = f"is {signed(best)}" if best else "fits exactly"
            return f"Far off. {key} picks one that {fit}"
        found = "Earlier candidates" if line.pending else counted(len(offered), "candidate")
        return f"{found} · {takes if self._matches else picks}"


def _heading(suggestions: Suggestions) -> str:
    return {
        Wish.ENDINGS: f"Endings for “{suggestions.request.prefix.strip()}…”",
        Wish.SHORTER: f"Shorter than {counted(suggestions.line.syllables, 'syllable')}",
        Wish.LONGER: f"Longer than {counted(suggestions.line.syllables, 'syllable')}",
        Wish.OTHER: "Other wordings",
    }[suggestions.wish]


def _why_none(line: Line, suggestions: Suggestions | None) -> str:
    if suggestions is None:
        failed = f"This line could not be translated.\n{line.failure}"
        return "No candidates yet." if line.pending else failed
    if suggestions.pending:
        return "Searching…"
    return f"No {_WISHED[suggestions.wish]} was found.\n{suggestions.failure}".strip()
