from PySide6.QtCore import QObject, Signal

from dubeditor.media.findings import Findings
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session


class MediaAnalysis(QObject):
    found = Signal()
    progressed = Signal()

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self.findings = Findings()
        self.activity = ""  # what it is doing; empty when it is not running
        self.progress = 0.0  # from 0 to 1

    def start(self) -> None:
        pass

    def close(self) -> None:
        pass
