from PySide6.QtWidgets import QWidget

from dubeditor.ui.session import Session


class Overview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
