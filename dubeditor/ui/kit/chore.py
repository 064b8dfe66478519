"""Long work on the window's own thread, a few milliseconds at a time."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

SLICE_MS = 5


class Chore(QObject):
    """`work` yields wherever it can pause. A thread would have to share the lines and the GIL."""

    def __init__(self, work: Callable[[], Iterator[None]], parent: QObject) -> None:
        super().__init__(parent)
        self._work = work
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self.advance)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def restart(self) -> None:
        self._steps = self._work()
        self._timer.start()

    def stop(self) -> None:
        self._steps = iter(())
        self._timer.stop()

    def advance(self, ms: int = SLICE_MS) -> None:
        steps, deadline = self._steps, perf_counter() + ms / 1000
        for _ in steps:
            if perf_counter() > deadline or steps is not self._steps:
                return
        if steps is self._steps:  # or else its last step restarted it
            self.stop()
