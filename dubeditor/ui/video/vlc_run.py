"""libVLC playing one file from one place, with its picture in memory."""

import ctypes
import math
import time
from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from dubeditor.errors import DubError
from dubeditor.ui.video.stills import Facts

_OPTIONS = (
    "--ignore-config",
    "--quiet",
    "--file-caching=100",  # milliseconds; what is read ahead misses a change of speed
    "--no-metadata-network-access",
    "--no-lua",
    # The window draws the only text on the picture.
    "--no-sub-autodetect-file",
    "--no-spu",
    "--no-osd",
)
# How VLC reads each of FFmpeg's formats. Left to guess, it would fetch what a playlist lists,
# whatever the file is called. Transport streams are left out, as it loses its place in them.
READERS = {
    "mov": [":demux=mp4,none"],
    "matroska": [":demux=mkv,none"],
    "avi": [":demux=avi,none"],
    "wav": [":demux=wav,none"],
} | {
    name: [":demux=avformat,none", f":avformat-format={name}"]
    for name in ("aac", "ac3", "aiff", "asf", "flac", "flv", "mp3", "mpeg", "mxf", "ogg")
}
_NEUTRAL_PREAMP_DB = 12  # the equaliser takes this much off by itself
_QUIETEST = 0.025  # its preamplifier goes down to -20 dB
_ALIGNMENT = 32  # bytes, for the picture and each of its rows


@cache
def vlc_instance() -> Any:
    try:
        import vlc

        # Where libVLC is missing, python-vlc fails in one of these ways, by platform.
        instance = vlc.Instance(_OPTIONS) if vlc.libvlc_get_version().startswith(b"3.") else None
    except ImportError, OSError, NameError, NotImplementedError, SystemExit:
        instance = None
    if instance is None:
        raise DubError("VLC 3 was not found on this computer.")
    return instance


class VlcRun:
    """VLC calls back on threads of its own, which only leave values here to be picked up."""

    def __init__(self, instance: Any, path: Path, facts: Facts, start_ms: int) -> None:
        import vlc

        self._library, size = vlc, facts.size
        self.failed = self.ended = False
        self._start_ms, self._speed, self._size = start_ms, 1.0, size
        self._reading: tuple[float, float] | None = None  # the media's time, and when it was that
        self._picture: QImage | None = None
        self._sought = self._displayed = self._settled = False
        media = instance.media_new_path(str(path.resolve()))
        media.add_options(":start-paused", *READERS[facts.format], *([] if size else [":no-video"]))
        self._player = media.player_new_from_media()
        media.release()
        if size:
            self._draw_into_memory(size)
        self._events = self._player.event_manager()  # it owns the callbacks
        self._events.event_attach(vlc.EventType.MediaPlayerEndReached, self._note_end)
        self._events.event_attach(vlc.EventType.MediaPlayerEncounteredError, self._note_failure)
        self._player.play()

    def time_ms(self) -> float | None:
        """None until it has got going."""
        if not self._reading:
            return None
        time_ms, read_at = self._reading
        return time_ms + 1000 * (time.monotonic() - read_at) * self._speed

    def steer(self, speed: float) -> None:
        """To be called often. VLC seeks only once it is open, and loses its place if the speed
        changes before it has first told the time.
        """
        if not self._sought:
            if self._player.get_state() == self._library.State.Paused:
                self._seek()
            return
        if speed != self._speed and self._settled and (time_ms := self.time_ms()) is not None:
            self._reading, self._speed = (time_ms, time.monotonic()), speed
            self._player.set_rate(speed)

    def take_picture(self) -> QImage | None:
        picture, self._picture = self._picture, None
        return picture

    def set_volume(self, volume: float) -> None:
        """By the equaliser: VLC's volume is the system mixer's, which would remember it."""
        equaliser = self._library.AudioEqualizer()
        equaliser.set_preamp(_NEUTRAL_PREAMP_DB + 20 * math.log10(max(volume, _QUIETEST)))
        self._player.set_equalizer(equaliser)
        equaliser.release()

    def close(self) -> None:
        self._player.stop()
        self._player.release()

    def _seek(self) -> None:
        self._sought = True
        self._player.set_time(self._start_ms)
        self._player.set_pause(False)
        self._events.event_attach(self._library.EventType.MediaPlayerTimeChanged, self._note_time)
        if not self._size:
            self._note_start()

    def _draw_into_memory(self, size: QSize) -> None:
        pitch = -(-4 * size.width() // _ALIGNMENT) * _ALIGNMENT
        memory = ctypes.create_string_buffer(pitch * size.height() + _ALIGNMENT)
        offset = -ctypes.addressof(memory) % _ALIGNMENT
        pixels = memoryview(memory)[offset:]

        def lock(_opaque: Any, planes: Any) -> None:
            planes[0] = ctypes.addressof(memory) + offset

        def display(_opaque: Any, _picture: Any) -> None:
            if not self._displayed:  # shown at once, and often from before the start
                self._displayed = True
                self._note_start()
                return
            shape = size.width(), size.height(), pitch
            self._picture = QImage(pixels, *shape, QImage.Format.Format_RGB32).copy()

        decorators = self._library.CallbackDecorators
        self._callbacks = decorators.VideoLockCb(lock), None, decorators.VideoDisplayCb(display)
        self._player.video_set_callbacks(*self._callbacks, None)
        self._player.video_set_format("RV32", size.width(), size.height(), pitch)

    def _note_start(self) -> None:
        self._reading = self._reading or (self._start_ms, time.monotonic())

    def _note_time(self, event: Any) -> None:
        self._reading = event.u.new_time, time.monotonic()
        self._settled = True

    def _note_end(self, _event: Any) -> None:
        self.ended = True

    def _note_failure(self, _event: Any) -> None:
        self.failed = True
