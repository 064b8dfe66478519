"""Files dragged in from a file manager."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


class FileDrop(QObject):
    """Makes a widget take dropped files."""

    hovering = Signal(bool)
    dropped = Signal(list)  # of paths

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self.hovering.emit(False)
        if not isinstance(event, QDropEvent):  # entering and moving are such events too
            return False
        urls = event.mimeData().urls()
        if not (paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
        event.accept()
        let_go = event.type() == QEvent.Type.Drop
        self.hovering.emit(not let_go)
        if let_go:
            self.dropped.emit(paths)
        return True
