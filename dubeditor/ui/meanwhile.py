"""Work that a person has to wait for, done without freezing the window."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

UNNOTICED_S = 0.016  # a frame
_POLL_MS = 5
_RETRY_MS = 50

_waits: list[QEventLoop] = []
_postponed: deque[tuple[QObject, Callable[[], object]]] = deque()


def meanwhile[T](work: Callable[[], T]) -> T:
    """`work` runs on a thread while the window paints and plays on. Keys and clicks are queued.

    Whatever else would edit or close the project has to ask `postponed` first. Only an engine's
    results may arrive.
    """
    with ThreadPoolExecutor(1, "meanwhile") as thread:
        outcome = thread.submit(work)
        if not wait([outcome], UNNOTICED_S).done:
            _run_until_done(outcome)
    return outcome.result()


def postponed(owner: QObject, act: Callable[[], object]) -> bool:
    """During a wait, keeps `act` for after it and any dialog that it leads to, and says so.

    Qt does not hold back a drop, a logout, a menu that the desktop draws, or a thread's signal.
    """
    if _waits:
        if not _postponed:
            QTimer.singleShot(0, _resume)
        _postponed.append((owner, act))
    return bool(_waits)


def _run_until_done[T](outcome: Future[T]) -> None:
    loop, poll = QEventLoop(), QTimer(interval=_POLL_MS)
    poll.timeout.connect(lambda: loop.quit() if outcome.done() else None)
    poll.start()
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    _waits.append(loop)
    try:
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    finally:
        _waits.pop()
        QGuiApplication.restoreOverrideCursor()
        poll.stop()


def _resume() -> None:
    if _waits or QApplication.activeModalWidget():
        QTimer.singleShot(_RETRY_MS, _resume)
        return
    owner, act = _postponed.popleft()
    if _postponed:
        QTimer.singleShot(0, _resume)
    if isValid(owner):
        act()
