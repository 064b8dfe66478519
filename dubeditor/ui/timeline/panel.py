from PySide6.QtWidgets import QWidget

from dubeditor.ui.actions import Actions
from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.session import Session
from dubeditor.ui.video.playback import Playback


class TimelinePanel(QWidget):
    def __init__(
        self, session: Session, playback: Playback, analysis: MediaAnalysis, actions: Actions
    ) -> None:
        super().__init__()
