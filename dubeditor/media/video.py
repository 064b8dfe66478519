"""The frames of a video on the player's clock."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Self

import av
from av.container import InputContainer
from av.stream import Disposition


class Video:
    def __init__(self, container: InputContainer, stream: av.VideoStream) -> None:
        self.container, self.stream = container, stream
        self.origin = (container.start_time or 0) / av.time_base  # a player's zero, in seconds
        self.frame_ms = 1000 / float(stream.guessed_rate or 25)
        # AVI stores no presentation times, and those made up for it follow the decoding order.
        self.stamped = container.format.name != "avi"
        self._tick = float(stream.time_base or 0)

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

    def ms_of(self, stamp: int) -> float:
        return 1000 * (stamp * self._tick - self.origin)
