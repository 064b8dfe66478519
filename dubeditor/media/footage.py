"""Single frames of a video, as they are meant to be seen."""

from functools import cached_property
from itertools import chain

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from dubeditor.media.video import Video

MOST_LINES = 720
# Some formats seek to a frame that cannot be decoded, so that the first picture comes too late.
_RUN_UPS_MS = (0, 2000, 20_000)


class Footage(Video):
    @cached_property
    def _scaler(self) -> VideoReformatter:
        return VideoReformatter()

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
