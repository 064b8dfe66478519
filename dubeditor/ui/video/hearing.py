from PySide6.QtCore import QObject

from dubeditor.ui.actions import Actions
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session
from dubeditor.ui.video.playback import Playback


class Hearing(QObject):
    def __init__(
        self, session: Session, playback: Playback, actions: Actions, notices: Notices
    ) -> None:
        super().__init__(session)

    def close(self) -> None:
        pass
