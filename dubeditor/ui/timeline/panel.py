"""The timeline with its buttons and menus, and the edits that a drag makes."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command, Menu
from dubeditor.ui.kit.widgets import column, fill, frame, row, tool_button
from dubeditor.ui.session import Session
from dubeditor.ui.timeline.dragging import Drag
from dubeditor.ui.timeline.sheet import HEAD_HEIGHT, NAMES_WIDTH
from dubeditor.ui.timeline.spotting import Spotting
from dubeditor.ui.timeline.view import TimelineView
from dubeditor.ui.video.playback import Playback
from dubeditor.workflow.edits.restructuring import retime, set_character

KEY_ZOOM = 2

_ = Command
_BUTTONS = (
    (_.ZOOM_IN, _.ZOOM_OUT, _.EDIT_SOURCE, _.EDIT_CHARACTER),
    (_.SPLIT, _.MERGE, _.INSERT, _.DELETE),
)
# fmt: off
_LINE_MENU: Menu = ("", [_.PLAY_LINE, None, _.EDIT_SOURCE, _.EDIT_CHARACTER, None, _.SET_IN,
                         _.SET_OUT, None, _.SPLIT, _.MERGE, _.INSERT, _.DELETE])
# fmt: on
_GAP_MENU: Menu = ("", [_.INSERT, None, _.ZOOM_IN, _.ZOOM_OUT])


class TimelinePanel(QWidget):
    def __init__(
        self,
        session: Session,
        spotting: Spotting,
        playback: Playback,
        analysis: MediaAnalysis,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.view = view = TimelineView(session, spotting, playback, analysis)
        rows = (row(*(tool_button(actions[c]) for c in each), spacing=0) for each in _BUTTONS)
        corner = frame("", column(*rows, spacing=0), (0, 0, 3, 2))
        corner.setParent(view)
        corner.setFixedSize(NAMES_WIDTH, HEAD_HEIGHT)
        fill(self, "", column(frame("card", column(view), (4, 3, 2, 2))), (8, 0, 8, 0))
        actions.bind(
            {
                Command.ZOOM_IN: partial(view.zoom, KEY_ZOOM),
                Command.ZOOM_OUT: partial(view.zoom, 1 / KEY_ZOOM),
            }
        )
        view.dropped.connect(self._drop)
        view.opened.connect(actions[Command.PLAY_LINE].trigger)
        view.menu_asked.connect(self._show_menu)

    def _drop(self, drag: Drag) -> None:
        session, result = self._session, drag.result
        session.go_to(result.row)
        with session.editing() as adaptation:
            if result.character != drag.spot.character:
                set_character(adaptation, session.line_id, result.character)
            else:
                retime(adaptation, session.line_id, result.start_ms, result.end_ms)

    def _show_menu(self, point: QPoint, on_line: bool) -> None:
        self._actions.pop_up(_LINE_MENU if on_line else _GAP_MENU, self, point)
