"""Starts the editor."""

import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QLoggingCategory, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from dubeditor.heap import leave_full_collections_to_pauses
from dubeditor.ui.window import Window

_RETRY_MS = 200


class FileOpenings(QObject):
    """macOS hands over double-clicked files as one event each, and not as arguments."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._paths: list[Path] = []
        application().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        if not self._paths:
            QTimer.singleShot(0, self, self._open)
        self._paths.append(Path(event.file()))
        return True

    def _open(self) -> None:
        if QApplication.activeModalWidget():  # it may belong to the project that would close
            QTimer.singleShot(_RETRY_MS, self, self._open)
            return
        paths, self._paths = self._paths, []
        self._window.open_files(paths)


def application() -> QCoreApplication:
    # Painting gives up the interpreter lock at each call into Qt. Beside a busy thread, it would
    # wait the default 5 ms to get it back, hundreds of times in one frame.
    sys.setswitchinterval(0.0001)
    QLoggingCategory.setFilterRules("qt.multimedia*=false")  # the window reports what matters
    if (app := QApplication.instance()) is None:
        app = QApplication(sys.argv[:1])
        leave_full_collections_to_pauses()
    app.setApplicationName("dubeditor")
    QGuiApplication.setDesktopFileName("dubeditor")  # how Wayland finds the icon
    QApplication.setStyle("Fusion")  # the one style that takes our colours on every platform
    return app


def run(paths: Sequence[Path]) -> int:
    """Show the window, on a project or on the files for one, until it is closed."""
    app = application()
    # Qt's loop would sit on Ctrl+C. Ending at once is safe, as every edit is already stored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    if sys.platform == "darwin":  # elsewhere the filter would only slow every event down
        FileOpenings(window)
    window.show()
    if paths:
        QTimer.singleShot(0, window, partial(window.open_files, paths))
    return app.exec()
