"""Starts the editor."""

import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLoggingCategory, QTimer
from PySide6.QtWidgets import QApplication

from dubeditor.ui.window import Window


def application() -> QCoreApplication:
    QLoggingCategory.setFilterRules("qt.multimedia*=false")  # the window reports what matters
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("dubeditor")
    QApplication.setStyle("Fusion")  # the one style that takes our colours on every platform
    return app


def run(paths: Sequence[Path]) -> int:
    """Show the window, on a project or on the files for one, until it is closed."""
    app = application()
    # Qt's loop would sit on Ctrl+C. Ending at once is safe, as every edit is already stored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    window.show()
    if paths:
        QTimer.singleShot(0, window, partial(window.open_files, paths))
    return app.exec()
