"""The frames of a video on the player's clock, as they are meant to be seen."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Self

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import VideoReformatter

MOST_LINES = 720
# Some formats seek to a frame that cannot be decoded, so that the first picture comes too late.
_RUN_UPS_MS = (0, 2000, 20_000)


class Footage:
    def __init__(self, container: InputContainer, stream: av.VideoStream) -> None:
        self.container, self.stream = container, stream
        self.origin = (container.start_time or 0) / av.time_base  # a player's zero, in seconds
        self.frame_ms = 1000 / float(stream.guessed_rate or 25)
        # AVI stores no presentation times, and those made up for it follow the decoding order.
        self.stamped = container.format.name != "avi"
        self._scaler = VideoReformatter()

    @classmethod
    def of(cls, container: InputContainer) -> Self | None:
        """None for sound alone, with or without cover art."""
        for stream in container.streams.video:
            if stream.codec_context and not stream.disposition & Disposition.attached_pic:
                return cls(container, stream)
        return None

    def frames(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Each with its time, in milliseconds. Like a player, it goes on past damage."""
        time_ms = -self.frame_ms
        for packet in self.container.demux(self.stream):
            with suppress(av.InvalidDataError):
                for frame in self.stream.decode(packet):
                    stamp = frame.pts if self.stamped else frame.dts
                    time_ms = time_ms + self.frame_ms if stamp is None else self.ms_of(stamp)
                    yield time_ms, frame

    def frame_at(self, ms: float) -> av.VideoFrame | None:
        """The one that begins nearest."""
        latest_ms = ms + self.frame_ms / 2
        for run_up_ms in _RUN_UPS_MS:
            self.container.seek(round((self.origin + (ms - run_up_ms) / 1000) * av.time_base))
            frames = self.frames()
            first = next(frames, None)
            if first and (first[0] <= latest_ms or ms <= run_up_ms):
                break
        found = None
        for time_ms, frame in chain([first] if first else [], frames):
            if found and time_ms > latest_ms:
                break
            found = frame
        return found

    def ms_of(self, stamp: int) -> float:
        return 1000 * (stamp * float(self.stream.time_base or 0) - self.origin)

    def as_shown(self, frame: av.VideoFrame, pixel_format: str) -> av.VideoFrame:
        """Upright, with square pixels and even sides, and MOST_LINES high at most."""
        scale = min(1, MOST_LINES / frame.height)
        sides = frame.width * float(self.stream.sample_aspect_ratio or 1), frame.height
        width, height = (2 * max(1, round(side * scale / 2)) for side in sides)
        if turns := round(frame.rotation / 90):
            pixels = self._scaler.reformat(frame, width, height, "rgb24").to_ndarray()
            turned = np.ascontiguousarray(np.rot90(pixels, turns), np.uint8)
            return av.VideoFrame.from_ndarray(turned, "rgb24").reformat(format=pixel_format)
        return self._scaler.reformat(frame, width, height, pixel_format)
