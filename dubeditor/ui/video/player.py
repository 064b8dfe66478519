"""What the window asks of a media player."""

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Signal

SOUND_FRAME_RATE = 25  # for stepping through media without a picture


class PlayerEvents(QObject):
    loaded = Signal()
    pictured = Signal(object)  # a QImage
    moved = Signal()
    playing_changed = Signal()
    finished = Signal()  # at the end it was given, or at the end of the media
    failed = Signal(str)


class Player(Protocol):
    """Times are milliseconds, and mean the frame that begins nearest to them."""

    events: PlayerEvents
    position_ms: int  # the start of the frame on show, or being sought

    @property
    def duration_ms(self) -> int: ...

    @property
    def frame_ms(self) -> float: ...

    @property
    def has_picture(self) -> bool: ...

    @property
    def volume(self) -> float: ...

    @property
    def playing(self) -> bool: ...

    def load(self, path: Path) -> None: ...

    def seek(self, ms: float) -> None: ...

    def play(self, until_ms: int | None = None) -> None:
        """Play on from here, and stop on the last frame before `until_ms`."""

    def pause(self) -> None: ...

    def set_speed(self, speed: float) -> None: ...

    def set_volume(self, volume: float) -> None:
        """As a share of the full amplitude. The system's own volume is left alone."""

    def close(self) -> None: ...
