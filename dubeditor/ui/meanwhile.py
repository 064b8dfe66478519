"""Work that a person has to wait for, done without freezing the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QGuiApplication

UNNOTICED_S = 0.03
_POLL_MS = 5


def meanwhile[T](work: Callable[[], T]) -> T:
    """`work` runs on a thread while the window paints and plays on. Keys and clicks are queued.

    So no person changes anything under it, though an engine's results may arrive.
    """
    with ThreadPoolExecutor(1, "meanwhile") as thread:
        outcome = thread.submit(work)
        if not wait([outcome], UNNOTICED_S).done:
            loop, poll = QEventLoop(), QTimer(interval=_POLL_MS)
            poll.timeout.connect(lambda: loop.quit() if outcome.done() else None)
            poll.start()
            QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            QGuiApplication.restoreOverrideCursor()
            poll.stop()
    return outcome.result()
