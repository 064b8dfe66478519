"""A player on libVLC.

VLC neither stamps its frames nor pauses on the one it is asked for. So it runs only while the
media plays, afresh each time and against a clock kept here, and `Stills` shows the paused picture.
"""

import math
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QImage

from dubeditor.ui.video.player import PlayerEvents
from dubeditor.ui.video.stills import Facts, Stills
from dubeditor.ui.video.vlc_run import READERS, VlcRun, vlc_instance

_TICK_MS = 10
_CANNOT_PLAY = "VLC cannot play it in time. Try the built-in player, under Playback."


class VlcPlayer(QObject):
    """Raises DubError where VLC is not installed."""

    def __init__(self, parent: QObject) -> None:
        self._vlc = vlc_instance()
        super().__init__(parent)
        self.events = PlayerEvents(self)
        self.position_ms = 0
        self._path, self._facts = Path(), Facts()
        self._speed = self.volume = 1.0
        self._run: VlcRun | None = None
        self._last_frame = 0  # where playing is to stop
        self._clock = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._advance)
        self._stills = Stills(self)
        self._stills.loaded.connect(self._begin)
        self._stills.failed.connect(self._report)
        self._stills.decoded.connect(self._show_still)

    @property
    def duration_ms(self) -> int:
        return self._facts.duration_ms

    @property
    def frame_ms(self) -> float:
        return self._facts.frame_ms

    @property
    def has_picture(self) -> bool:
        return self._facts.size is not None

    @property
    def playing(self) -> bool:
        return self._run is not None

    def load(self, path: Path) -> None:
        self._stop()
        self._path = path
        self._stills.load(path)

    def seek(self, ms: float) -> None:
        self._move_to(max(0, min(self._frame_at(ms), self._frame_at(self.duration_ms) - 1)))
        if self.playing:
            self._stop()
            self.play()
        else:
            self._stills.show(self.position_ms)

    def play(self, until_ms: int | None = None) -> None:
        end_ms = self.duration_ms if until_ms is None else min(until_ms, self.duration_ms)
        self._last_frame = self._frame_at(end_ms) - 1
        if not self.playing:
            self._run = VlcRun(self._vlc, self._path, self._facts, self.position_ms)
            self._run.set_volume(self.volume)
            self._clock.start()
            self.events.playing_changed.emit()

    def pause(self) -> None:
        self._stop()
        self._stills.show(self.position_ms)
        self.events.playing_changed.emit()

    def set_speed(self, speed: float) -> None:
        self._speed = speed

    def set_volume(self, volume: float) -> None:
        self.volume = volume
        if self._run:
            self._run.set_volume(volume)

    def close(self) -> None:
        self.events.blockSignals(True)
        self._stop()
        self._stills.close()

    def _frame_at(self, ms: float) -> int:
        return round(ms / self.frame_ms)

    def _move_to(self, frame: int) -> None:
        self.position_ms = round(frame * self.frame_ms)
        self.events.moved.emit()

    def _stop(self) -> None:
        self._clock.stop()
        if run := self._run:
            self._run = None
            run.close()

    def _advance(self) -> None:
        if not (run := self._run):
            return
        if run.failed:
            self._stop()
            self.events.failed.emit(_CANNOT_PLAY)
            return
        run.steer(self._speed)
        picture, now_ms = run.take_picture(), run.time_ms()
        if now_ms is None:
            return
        frame = math.floor(now_ms / self.frame_ms)
        if frame >= self._last_frame or run.ended:
            self._move_to(self._last_frame)
            self.pause()
            self.events.finished.emit()
            return
        if picture:
            self.events.pictured.emit(picture)
        if frame > self._frame_at(self.position_ms):
            self._move_to(frame)

    def _begin(self, path: Path, facts: Facts) -> None:
        if facts.format not in READERS:
            self._report(path, _CANNOT_PLAY)
        elif path == self._path:
            self._facts = facts
            self.events.loaded.emit()

    def _report(self, path: Path, problem: str) -> None:
        if path == self._path:
            self.events.failed.emit(problem)

    def _show_still(self, picture: QImage) -> None:
        if not self.playing:
            self.events.pictured.emit(picture)
