from PySide6.QtCore import QObject

from dubeditor.ui.actions import Actions
from dubeditor.ui.line.candidates_panel import CandidatesPanel
from dubeditor.ui.line.panel import LinePanel
from dubeditor.ui.notices import Notices
from dubeditor.ui.session import Session


class ConsistencyCommands(QObject):
    def __init__(
        self,
        session: Session,
        actions: Actions,
        line: LinePanel,
        candidates: CandidatesPanel,
        notices: Notices,
    ) -> None:
        super().__init__(session)

    def close(self) -> None:
        pass
