"""The translator's loop: pick, steer, approve, move on, and take it back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from dubeditor.fit.line import Status, summarise
from dubeditor.fit.ranking import closest_fit
from dubeditor.script.candidate import Candidate
from dubeditor.script.script import Change
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import PICKS, Command
from dubeditor.ui.kit.wording import counted, is_revised
from dubeditor.ui.session import Session

ALPHA_STEP = 0.05


def _stepped(alpha: float, steps: int) -> float:
    return min(1.0, max(0.0, round(alpha + steps * ALPHA_STEP, 2)))


class LineCommands(QObject):
    remarked = Signal(str)

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._session, self._actions = session, actions
        history = session.adaptation.history
        actions.bind({key: partial(self._pick_rank, rank) for rank, key in enumerate(PICKS)})
        actions.bind(
            {
                Command.UNDO: lambda: self._travel(history.undo),
                Command.REDO: lambda: self._travel(history.redo),
                Command.APPROVE: self._approve,
                Command.WITHDRAW: self._withdraw,
                Command.CLOSEST_FIT: self._pick_closest,
                Command.FOLLOW_RANKING: self._follow_ranking,
                Command.LINE_ALPHA_UP: lambda: self._step_line_alpha(1),
                Command.LINE_ALPHA_DOWN: lambda: self._step_line_alpha(-1),
                Command.LINE_ALPHA_RESET: self.reset_line_alpha,
                Command.EPISODE_ALPHA_UP: lambda: self._step_episode_alpha(1),
                Command.EPISODE_ALPHA_DOWN: lambda: self._step_episode_alpha(-1),
                Command.BUDGET_UP: lambda: self._set_budget(session.line.budget + 1),
                Command.BUDGET_DOWN: lambda: self._set_budget(session.line.budget - 1),
                Command.BUDGET_RESET: self._reset_budget,
                Command.PREVIOUS_LINE: lambda: session.step(-1),
                Command.NEXT_LINE: lambda: session.step(1),
                Command.PREVIOUS_REVISED: lambda: self._go_to_revised(-1),
                Command.NEXT_REVISED: lambda: self._go_to_revised(1),
            }
        )
        session.line_changed.connect(self._enable)
        session.suggestions_changed.connect(self._enable)
        session.edited.connect(self._name_history)
        self._enable()
        self._name_history()

    def type_dub(self, text: str) -> None:
        with self._session.editing() as adaptation:
            adaptation.type_dub(self._session.line_id, text)

    def pick(self, candidate: Candidate) -> None:
        suggested = self._session.suggestions is not None
        with self._session.editing() as adaptation:
            take = adaptation.take_suggestion if suggested else adaptation.pick
            take(self._session.line_id, candidate)

    def set_line_alpha(self, alpha: float | None) -> None:
        with self._session.editing() as adaptation:
            adaptation.set_line_alpha(self._session.line_id, alpha)

    def reset_line_alpha(self) -> None:
        self._session.end_gesture()
        self.set_line_alpha(None)
        self._session.end_gesture()

    def set_episode_alpha(self, alpha: float) -> None:
        with self._session.editing() as adaptation:
            adaptation.set_episode_alpha(alpha)

    def _step_line_alpha(self, steps: int) -> None:
        self.set_line_alpha(_stepped(self._session.line.alpha, steps))

    def _step_episode_alpha(self, steps: int) -> None:
        self.set_episode_alpha(_stepped(self._session.adaptation.settings.alpha, steps))

    def _set_budget(self, budget: int | None) -> None:
        with self._session.editing() as adaptation:
            adaptation.set_budget(self._session.line_id, budget)

    def _reset_budget(self) -> None:
        self._session.end_gesture()
        self._set_budget(None)
        self._session.end_gesture()

    def _pick_rank(self, rank: int) -> None:
        self.pick(self._session.offered[rank])

    def _pick_closest(self) -> None:
        if candidate := closest_fit(self._session.offered, self._session.line.budget):
            self.pick(candidate)

    def _follow_ranking(self) -> None:
        with self._session.editing() as adaptation:
            adaptation.follow_ranking(self._session.line_id)

    def _approve(self) -> None:
        with self._session.editing() as adaptation:
            row = self._session.row
            adaptation.set_approved(self._session.line_id, True)
            self._session.step(1)
            if self._session.row == row:
                self.remarked.emit(f"That was the last line. {self._what_is_left()}")

    def _what_is_left(self) -> str:
        summary = summarise(self._session.adaptation.lines.values())
        if waiting := summary.lines - summary.approved:
            return f"Still to approve: {counted(waiting, 'line')}."
        check, export = map(self._actions.key, (Command.NEXT_PROBLEM, Command.EXPORT))
        return f"All are approved. {check} looks for problems, and {export} exports."

    def _withdraw(self) -> None:
        with self._session.editing() as adaptation:
            adaptation.set_approved(self._session.line_id, False)

    def _travel(self, step: Callable[[], Change | None]) -> None:
        """Undo or redo, and show the line that it touched."""
        with self._session.editing():
            change = step()
            if change and change.utterances and not change.settings:
                self._session.go_to_line(change.utterances[0].id)

    def _go_to_revised(self, direction: int) -> None:
        current, *others = self._session.rows_onward()
        for row in others[::direction]:
            if is_revised(self._session.line_at(row)):
                self._session.go_to(row)
                return
        other = " other" if is_revised(self._session.line_at(current)) else ""
        self.remarked.emit(f"No{other} revised line is waiting for approval.")

    def _enable(self) -> None:
        line, offered = self._session.line, self._session.offered
        enabled = {key: rank < len(offered) for rank, key in enumerate(PICKS)} | {
            Command.APPROVE: line.misfit is not None,
            Command.WITHDRAW: line.status is Status.APPROVED,
            Command.CLOSEST_FIT: bool(offered),
            Command.FOLLOW_RANKING: line.utterance.dub is not None,
            Command.LINE_ALPHA_RESET: line.utterance.alpha is not None,
            Command.BUDGET_DOWN: line.budget > 1,
            Command.BUDGET_RESET: line.utterance.budget is not None,
        }
        for command, state in enabled.items():
            self._actions[command].setEnabled(state)

    def _name_history(self) -> None:
        history = self._session.adaptation.history
        for command, label in (
            (Command.UNDO, history.undo_label),
            (Command.REDO, history.redo_label),
        ):
            self._actions[command].setEnabled(label is not None)
            self._actions[command].setText(f"{command.value.text} {label or ''}".strip())
