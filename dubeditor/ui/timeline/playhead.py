"""The player's position, made smooth between its ticks."""

from dataclasses import dataclass
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from dubeditor.ui.video.playback import Playback

REFRESH_MS = 16
JUMP_MS = 150  # a tick further off than this is a seek, not jitter
COAST_MS = 300  # how long it runs on without a tick, when the player stalls
PULL = 0.1  # the share of its error that one tick takes away


@dataclass(slots=True)
class Flywheel:
    """Runs at the playing speed, and lets each tick pull it a little. `now` is in milliseconds."""

    position_ms: float
    since: float
    speed: float

    def read(self, now: float) -> float:
        return self.position_ms + min(now - self.since, COAST_MS) * self.speed

    def tick(self, position_ms: float, now: float, speed: float) -> None:
        expected = self.read(now)
        error = position_ms - expected
        self.position_ms = position_ms if abs(error) > JUMP_MS else expected + PULL * error
        self.since, self.speed = now, speed


class Playhead(QObject):
    """`ms` is None without media. Between ticks it moves only while its view is on screen."""

    moved = Signal()

    def __init__(self, playback: Playback, view: QWidget) -> None:
        super().__init__(view)
        self._playback, self._view = playback, view
        self._flywheel: Flywheel | None = None
        self._refresh = QTimer(self, interval=REFRESH_MS, timerType=Qt.TimerType.PreciseTimer)
        self._refresh.timeout.connect(self._coast)
        self.ms: float | None = None
        self._tick()
        playback.moved.connect(self._tick)
        playback.changed.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._playback.player is not None and self._playback.player.playing

    def _tick(self) -> None:
        player, speed, now = self._playback.player, self._playback.speed, 1000 * monotonic()
        if not (player and player.playing and self._view.isVisible()):
            self._flywheel = None
            self._refresh.stop()
            self._move_to(player.position_ms if player else None)
        elif self._flywheel:
            self._flywheel.tick(player.position_ms, now, speed)
        else:
            self._flywheel = Flywheel(player.position_ms, now, speed)
            self._refresh.start()

    def _coast(self) -> None:
        if self._flywheel and self.playing:
            self._move_to(self._flywheel.read(1000 * monotonic()))
        else:
            self._tick()

    def _move_to(self, ms: float | None) -> None:
        self.ms = ms
        self.moved.emit()
