"""The current line's mark, or the one proposed for it. A click offers the marks."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolButton

from dubeditor.script.utterance import Framing
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command, Menu
from dubeditor.ui.framing.commands import MARKS, FramingCommands
from dubeditor.ui.framing.review import FINDINGS
from dubeditor.ui.kit.painting import CENTRE, CHIP, paint_pill, paint_text
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import on_screen
from dubeditor.ui.session import Session

PADDING = 9

_MENU: Menu = ("", [*MARKS, None, Command.ACCEPT_MARK, Command.REVIEW_MARKS])
_PROPOSED = {Framing.ON: "ON?", Framing.CLOSE_UP: "Close-up?", Framing.OFF: "No face found"}


class FramingChip(QToolButton):
    """A mark is filled in, and a proposal is only outlined."""

    def __init__(self, session: Session, framing: FramingCommands, actions: Actions) -> None:
        super().__init__()
        self._session, self._framing, self._actions = session, framing, actions
        self._proposal: Framing | None = None
        self.setMenu(actions.menu(_MENU, self))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        framing.changed.connect(self._show)
        actions.rebound.connect(self._show)
        self._show()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.text()) + 2 * PADDING
        return QSize(width, max(CHIP.height(), metrics.height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, marked = colours(), self._session.line.utterance.framing is not None
        pill = self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5)
        radius = pill.height() / 2
        unmarked = scheme.hover if self.underMouse() else scheme.card
        with QPainter(self) as painter:
            paint_pill(painter, pill, QColor(scheme.marked if marked else unmarked), radius)
            if self._proposal:
                painter.setPen(QPen(QColor(scheme.muted), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(pill, radius, radius)
            colour = scheme.text if marked else scheme.muted
            paint_text(painter, self.rect(), self.text(), colour, CENTRE)

    def _show(self) -> None:
        line = self._session.line
        self._proposal = self._framing.proposal_for(line)
        if self._proposal:
            self.setText(_PROPOSED[self._proposal])
            accept = self._actions[Command.ACCEPT_MARK].toolTip()
            self.setToolTip(f"{FINDINGS[self._proposal]}\n{accept}")
        else:
            self.setText(on_screen(line) or "No mark")
            self.setToolTip("Mark the line as ON, OFF or close-up")
        self.update()
