from PySide6.QtWidgets import QWidget

from dubeditor.ui.actions import Actions
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session


class GlossaryPanel(QWidget):
    def __init__(self, session: Session, actions: Actions, notices: Notices) -> None:
        super().__init__()
