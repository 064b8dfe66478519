"""The source among its neighbours, and the dub being written for it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from dubeditor.fit.delivery import Delivery, delivery_of, is_timed
from dubeditor.fit.line import Line, Status
from dubeditor.script.timecode import timecode
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import WISHES, Command
from dubeditor.ui.framing.chip import FramingChip
from dubeditor.ui.framing.commands import FramingCommands
from dubeditor.ui.kit.painting import scaled
from dubeditor.ui.kit.widgets import (
    ENTER,
    STRETCH,
    ElidedLabel,
    Label,
    column,
    fill,
    row,
    set_role,
    tool_button,
)
from dubeditor.ui.kit.wording import is_revised, signed, status_name
from dubeditor.ui.line.dub_edit import DubEdit
from dubeditor.ui.line.meter import FitMeter
from dubeditor.ui.line.phrase_strip import PhraseStrip
from dubeditor.ui.line.source_text import SourceText
from dubeditor.ui.session import Session
from dubeditor.workflow.edits.pausing import mark_pauses

READING_SCALE = 1.3


class LinePanel(QFrame):
    def __init__(self, session: Session, framing: FramingCommands, actions: Actions) -> None:
        super().__init__()
        self._session, self._approving = session, actions[Command.APPROVE]
        self.heading = ElidedLabel(role="strong")
        self.framing = FramingChip(session, framing, actions)
        self._timing = Label(role="muted")
        self.previous, self.following = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        self.former, self.note = ElidedLabel(role="warning"), ElidedLabel(role="muted")
        self.source = SourceText()
        self.dub = DubEdit(actions)
        self.meter = FitMeter(self._delivery())
        self.phrases = PhraseStrip()
        self._marking = actions[Command.MARK_PAUSES]
        self._mark = tool_button(self._marking)
        self._mark.setFixedHeight(self.phrases.height())  # so that nothing moves when it goes
        self._status = ElidedLabel(role="muted")
        for text in (self.source, self.dub):
            text.setFont(scaled(self.font(), READING_SCALE))
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.dub.setMinimumHeight(2 * self.dub.fontMetrics().lineSpacing() + 18)
        self.source.setMinimumHeight(2 * self.source.fontMetrics().lineSpacing() + 12)
        for label in (self.previous, self.former, self.note, self.following):
            label.setContentsMargins(11, 0, 0, 0)
        self._approve = QPushButton()
        self._approve.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._approve.clicked.connect(self._approving.trigger)
        set_role(self._approve, "primary")
        self._budget = Label(role="muted")
        self._reset_budget = tool_button(actions[Command.BUDGET_RESET])
        self._lay_out(actions)

        actions.bind(
            {
                Command.EDIT_TEXT: self.dub.setFocus,
                Command.INSERT_SOURCE: lambda: self.dub.carry_on_with(self.source.toPlainText()),
                Command.MARK_PAUSES: self._mark_pauses,
            }
        )
        session.rows_changed.connect(self._show_context)  # a neighbour may be among them
        session.moved.connect(self._show_context)
        session.line_changed.connect(self._show_dub)
        actions.rebound.connect(self._show_key)
        self._show_context()
        self._show_dub()
        self._show_key()

    def _show_key(self) -> None:
        on_enter = any(QKeySequence(key) in self._approving.shortcuts() for key in ENTER)
        self._approve.setText("Approve  ↵" if on_enter else "Approve")
        self._approve.setToolTip(self._approving.toolTip())

    def _lay_out(self, actions: Actions) -> None:
        context = column(
            self.previous, self.source, self.former, self.note, self.following, STRETCH, spacing=5
        )
        context.setStretchFactor(self.source, 1000)  # only what it cannot use stays empty
        reset = tool_button(actions[Command.FOLLOW_RANKING])
        edit_source = tool_button(actions[Command.EDIT_SOURCE])
        wishes = [tool_button(actions[command]) for command in WISHES]
        fewer, more = (tool_button(actions[c]) for c in (Command.BUDGET_DOWN, Command.BUDGET_UP))
        for button in (edit_source, self._reset_budget, fewer, more):
            button.setIconSize(QSize(14, 14))
        layout = column(
            row(
                self.heading, self.framing, self._timing, edit_source, spacing=6, grow=self.heading
            ),
            context,
            self.dub,
            row(self.phrases, self._mark, spacing=2, grow=self.phrases),
            row(*wishes, STRETCH, self._reset_budget, fewer, self._budget, more, spacing=0),
            self.meter,
            row(self._status, reset, self._approve, grow=self._status),
            spacing=6,
        )
        layout.setStretchFactor(context, 7)
        layout.setStretchFactor(self.dub, 5)
        fill(self, "card", layout, (14, 8, 14, 10))

    def _show_context(self) -> None:
        session = self._session
        utterance = session.line.utterance
        place = f"Line {session.row + 1} of {len(session.rows)}"
        self.heading.setText(" · ".join(filter(None, (place, utterance.character))))
        seconds = (utterance.end_ms - utterance.start_ms) / 1000
        timed = is_timed(session.adaptation.script, utterance)
        self._timing.setText(f"{timecode(utterance.start_ms)} · {seconds:.1f} s" if timed else "")
        self.previous.setText(self._neighbour(session.row - 1))
        self.following.setText(self._neighbour(session.row + 1))

    def _neighbour(self, row: int) -> str:
        if row not in self._session.rows:
            return ""
        utterance = self._session.line_at(row).utterance
        return ": ".join(filter(None, (utterance.character, utterance.source)))

    def _show_dub(self) -> None:
        line = self._session.line
        self.source.show_line(line)
        for label, caption, text in (
            (self.former, "Was", line.utterance.revised_from),
            (self.note, "Note", line.utterance.note),
        ):
            label.setText(f"{caption}: {text}")
            label.setVisible(bool(text))
        self._budget.setText(f"Aim {line.budget}")
        set_role(self._budget, "strong" if line.utterance.budget else "muted")
        self._reset_budget.setVisible(line.utterance.budget is not None)
        self.dub.show_text(line.text)
        self.dub.setPlaceholderText("" if line.text else "Type the dub")
        self._show_delivery()
        self._approve.setEnabled(line.misfit is not None)
        self._status.setText(_explain(line))
        set_role(self._status, "bad" if line.status is Status.FAILED else "muted")

    def _delivery(self) -> Delivery:
        line, script = self._session.line, self._session.adaptation.script
        return delivery_of(line, script.settings.engine, is_timed(script, line.utterance))

    def _show_delivery(self) -> None:
        delivery = self._delivery()
        phrases = delivery.phrases if delivery.line.utterance.pauses else ()
        self.meter.show_delivery(delivery)
        self.source.show_pauses(phrases)
        self.phrases.show_phrases(phrases)
        self.phrases.setVisible(bool(phrases))
        self._marking.setEnabled(bool(phrases and delivery.proposal))
        self._mark.setVisible(self._marking.isEnabled())

    def _mark_pauses(self) -> None:
        with self._session.editing() as adaptation:
            mark_pauses(adaptation, self._session.line_id)


def _explain(line: Line) -> str:
    if is_revised(line):
        return "The source was revised"
    utterance = line.utterance
    for whose, text in (("Count", utterance.dub), ("Source’s count", utterance)):
        if text and text.correction:
            return f"{whose} corrected by {signed(text.correction)}"
    return {
        Status.FAILED: "Not translated",
        Status.MACHINE: "Best candidate at this α",
        Status.PICKED: "Picked by you",
        Status.EDITED: "Edited · α leaves it alone",
        Status.APPROVED: "Approved · α leaves it alone",
    }.get(line.status) or status_name(line)
