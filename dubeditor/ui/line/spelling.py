from PySide6.QtCore import QObject

from dubeditor.ui.actions import Actions
from dubeditor.ui.line.dub_edit import DubEdit
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session


class Spelling(QObject):
    def __init__(self, session: Session, dub: DubEdit, actions: Actions, notices: Notices) -> None:
        super().__init__(session)

    def close(self) -> None:
        pass
