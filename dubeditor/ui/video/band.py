from PySide6.QtWidgets import QWidget

from dubeditor.ui.actions import Actions
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session
from dubeditor.ui.video.playback import Playback


class RythmoBand(QWidget):
    def __init__(
        self, session: Session, playback: Playback, actions: Actions, preferences: Preferences
    ) -> None:
        super().__init__()
