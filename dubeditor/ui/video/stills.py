"""Exact frames for a player that cannot pause on one, decoded in the background."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import av
from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QImage

from dubeditor.errors import DubError
from dubeditor.media.container import opened
from dubeditor.media.footage import Footage
from dubeditor.ui.video.player import SOUND_FRAME_RATE


@dataclass(frozen=True, slots=True)
class Facts:
    format: str = ""  # FFmpeg's first name for it
    duration_ms: int = 0
    frame_ms: float = 1000 / SOUND_FRAME_RATE
    size: QSize | None = None  # of the picture, if there is one


class Stills(QObject):
    loaded = Signal(Path, Facts)
    failed = Signal(Path, str)
    decoded = Signal(QImage)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "stills")
        self._files = ExitStack()
        self._footage: Footage | None = None
        self._wanted_ms: int | None = None

    def load(self, path: Path) -> None:
        self._wanted_ms = None
        self._thread.submit(self._load, path)

    def show(self, ms: int) -> None:
        """Of those that wait, only the latest is decoded."""
        self._wanted_ms = ms
        self._thread.submit(self._decode, ms)

    def close(self) -> None:
        self._wanted_ms = None
        self._thread.submit(self._files.close)
        self._thread.shutdown()

    def _load(self, path: Path) -> None:
        self._footage = None
        self._files.close()
        try:
            with ExitStack() as files:
                container = files.enter_context(opened(path))
                duration_ms = 1000 * (container.duration or 0) // av.time_base
                facts = Facts(container.format.name.partition(",")[0], duration_ms)
                footage = Footage.of(container)
                if footage and (first := next(footage.frames(), None)):
                    size = _image(footage, first[1]).size()
                    facts = replace(facts, frame_ms=footage.frame_ms, size=size)
                    self._footage, self._files = footage, files.pop_all()
        except DubError as error:
            self.failed.emit(path, str(error).removeprefix(f"{path}: ").capitalize())
        else:
            self.loaded.emit(path, facts)

    def _decode(self, ms: int) -> None:
        if self._footage and ms == self._wanted_ms:
            with suppress(av.FFmpegError):  # past damage, the last picture stays
                if frame := self._footage.frame_at(ms):
                    self.decoded.emit(_image(self._footage, frame))


def _image(footage: Footage, frame: av.VideoFrame) -> QImage:
    plane = footage.as_shown(frame, "rgb24").planes[0]
    pixels = bytes(plane)
    size = plane.width, plane.height, plane.line_size
    return QImage(pixels, *size, QImage.Format.Format_RGB888).copy()
