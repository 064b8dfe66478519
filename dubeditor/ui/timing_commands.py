from PySide6.QtCore import QObject

from dubeditor.ui.actions import Actions
from dubeditor.ui.line.panel import LinePanel
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session
from dubeditor.ui.video.playback import Playback


class TimingCommands(QObject):
    def __init__(
        self,
        session: Session,
        actions: Actions,
        playback: Playback,
        line: LinePanel,
        notices: Notices,
    ) -> None:
        super().__init__(session)
