"""Times for the tables: how long the window's event loop stood still, and how long a job took."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter, thread_time

from PySide6.QtCore import QEventLoop, Qt, QTimer

PATIENCE_S = 1800
SETTLING_BEATS = 5  # layout and the repaint come after the action itself


@dataclass(frozen=True)
class Timing:
    blocked_ms: float  # the longest wait between two turns of the event loop
    blocked_cpu_ms: float  # the most processor time that the window's thread took for one
    whole_ms: float

    def __str__(self) -> str:
        return f"{self.blocked_ms:,.0f} ({self.blocked_cpu_ms:,.0f}) / {self.whole_ms:,.0f}"


def watch(act: Callable[[], object], done: Callable[[], object] = lambda: True) -> Timing:
    """A timer beats every millisecond, inside dialogs too, until the work is `done`."""
    loop, beats = QEventLoop(), []
    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append((perf_counter(), thread_time())))
    heart.timeout.connect(loop.quit)
    heart.start()
    beats.append((started := perf_counter(), thread_time()))
    act()
    loop.exec()
    while not done():
        if perf_counter() - started > PATIENCE_S:
            raise TimeoutError(act)
        loop.exec()
    whole = perf_counter() - started
    for _ in range(SETTLING_BEATS):
        loop.exec()
    heart.stop()
    wall, cpu = (
        max(map(float.__sub__, clock[1:], clock, strict=False))
        for clock in zip(*beats, strict=True)
    )
    return Timing(1000 * wall, 1000 * cpu, 1000 * whole)
