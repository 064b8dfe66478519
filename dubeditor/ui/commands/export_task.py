"""A long export, which runs while the work goes on."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from threading import Event

from PySide6.QtCore import QCoreApplication, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QPushButton, QWidget

from dubeditor.errors import DubError
from dubeditor.ui.kit.forms import MARGINS
from dubeditor.ui.kit.widgets import STRETCH, ElidedLabel, Label, column, fill, row
from dubeditor.workflow.exports.exporting import Progress

_REFRESH_MS = 100
_STEPS = 1000
_INSET = QPoint(24, 48)  # with room for the title bar


class ExportTask(QDialog):
    """Closing it, the project or the application cancels the export."""

    succeeded = Signal()
    failed = Signal(str)

    def __init__(self, page: QWidget, path: Path, write: Callable[[Progress], None]) -> None:
        super().__init__(page)
        self.path = path
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.bar = QProgressBar(textVisible=False, maximum=_STEPS)
        self.cancel = QPushButton("Cancel", autoDefault=False)
        self.cancel.clicked.connect(self.reject)
        heading = ElidedLabel(f"Exporting {path.name}", "strong")
        detail = Label("You can go on working. Later edits are not included.", "muted")
        layout = column(heading, detail, self.bar, row(STRETCH, self.cancel), spacing=10)
        fill(self, "", layout, MARGINS)
        self.adjustSize()
        # Over the end of the table, and so clear of the line being worked on.
        self.move(page.mapToGlobal(page.rect().bottomRight()) - self.rect().bottomRight() - _INSET)

        self._share, self._cancelled = 0.0, Event()
        self.rejected.connect(self._cancelled.set)
        self.destroyed.connect(lambda _=None, cancel=self._cancelled.set: cancel())
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.reject)
        thread = ThreadPoolExecutor(1, "export")
        self._work = thread.submit(write, self._note)
        thread.shutdown(wait=False)
        self._refresh = QTimer(self, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self._look)
        self.finished.connect(self._refresh.stop)
        self._refresh.start()

    def _note(self, share: float) -> None:
        """On the export's thread."""
        if self._cancelled.is_set():
            raise CancelledError
        self._share = share

    def _look(self) -> None:
        self.bar.setMaximum(_STEPS if self._share else 0)  # a document does not tell how far it is
        self.bar.setValue(round(self._share * _STEPS))
        if not self._work.done():
            return
        self.accept()
        try:
            self._work.result()
        except DubError as error:
            self.failed.emit(str(error))
        else:
            self.succeeded.emit()


def running_exports(within: QWidget) -> list[ExportTask]:
    """One that has ended is hidden, and lingers until Qt deletes it."""
    return [task for task in within.findChildren(ExportTask) if task.isVisible()]
