from PySide6.QtWidgets import QWidget

from dubeditor.ui.checks.problems import Problems
from dubeditor.ui.session import Session


class ChecksPanel(QWidget):
    def __init__(self, session: Session, problems: Problems) -> None:
        super().__init__()
