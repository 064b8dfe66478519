from PySide6.QtCore import QObject

from dubeditor.ui.actions import Actions
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session


class Problems(QObject):
    def __init__(self, session: Session, actions: Actions, notices: Notices) -> None:
        super().__init__(session)
