"""Files and folders that the user gathers, by choosing them or by dropping them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QWidget

from dubeditor.ui.dialogs.questions import ask_for_inputs
from dubeditor.ui.kit.dropping import FileDrop
from dubeditor.ui.kit.widgets import STRETCH, Label, column, fill, push_button, row
from dubeditor.ui.kit.wording import plain_tooltip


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
        self.listing.setFixedHeight(rows * (self.fontMetrics().height() + 8) + 8)
        self.add_files = push_button("Add Files…", self._ask_for_files)
        self.add_folder = push_button("Add a Folder…", self._ask_for_folder)
        self.remove = push_button("Remove", self._remove)
        self.listing.itemSelectionChanged.connect(self._enable)
        head = row(Label(name, "strong"), STRETCH, self.add_files, self.add_folder, self.remove)
        layout = column(head, self.listing, Label(hint, "muted"), spacing=4)
        fill(self, "", layout, (0, 0, 0, 0))
        FileDrop(self).dropped.connect(self.add)
        self._enable()

    def add(self, paths: Iterable[Path]) -> None:
        self._show(list(dict.fromkeys((*self.paths, *paths))))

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
