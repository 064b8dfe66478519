"""Files and folders that the user gathers, by choosing them or by dropping them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QPushButton, QWidget

from dubeditor.ui.dialogs.questions import ask_for_inputs
from dubeditor.ui.kit.widgets import STRETCH, Label, column, fill, row
from dubeditor.ui.kit.wording import plain_tooltip


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class PathList(QWidget):
    changed = Signal()

    def __init__(self, name: str, hint: str, rows: int) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self.listing = QListWidget()
        self.listing.setAccessibleName(name)
        self.listing.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.listing.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listing.setFixedHeight(rows * (self.fontMetrics().height() + 8) + 4)
        self.add_files, self.add_folder = QPushButton("Add Files…"), QPushButton("Add a Folder…")
        self.remove = QPushButton("Remove")
        for button, handler in (
            (self.add_files, self._ask_for_files),
            (self.add_folder, self._ask_for_folder),
            (self.remove, self._remove),
        ):
            button.setAutoDefault(False)
            button.clicked.connect(handler)
        self.listing.itemSelectionChanged.connect(self._enable)
        head = row(Label(name), STRETCH, self.add_files, self.add_folder, self.remove)
        layout = column(head, self.listing, Label(hint, "muted"), spacing=4)
        fill(self, "", layout, (0, 0, 0, 0))
        self.setAcceptDrops(True)
        self._enable()

    def add(self, paths: Iterable[Path]) -> None:
        self._show(list(dict.fromkeys((*self.paths, *paths))))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
        event.accept()
        self.add(dropped_files(event.mimeData()))

    @property
    def _folder(self) -> Path:
        return self.paths[-1].parent if self.paths else Path.home()

    def _ask_for_files(self) -> None:
        self.add(ask_for_inputs(self, "Choose files", self._folder))

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a folder", str(self._folder)):
            self.add([Path(folder)])

    def _remove(self) -> None:
        chosen = {index.row() for index in self.listing.selectedIndexes()}
        self._show([path for at, path in enumerate(self.paths) if at not in chosen])

    def _show(self, paths: list[Path]) -> None:
        self.paths = paths
        self.listing.clear()
        for path in paths:
            QListWidgetItem(str(path), self.listing).setToolTip(plain_tooltip(str(path)))
        self._enable()
        self.changed.emit()

    def _enable(self) -> None:
        self.remove.setEnabled(bool(self.listing.selectedItems()))
