"""One pass over the video, for its shot changes and its faces."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from fractions import Fraction
from itertools import starmap
from math import inf
from pathlib import Path
from typing import cast

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import VideoReformatter

from dubeditor.media.bars import Luma
from dubeditor.media.container import opened
from dubeditor.media.faces import FaceFinder
from dubeditor.media.findings import Picture, Sighting
from dubeditor.media.shots import THUMBNAIL, CutFinder

LOOK_EVERY_MS = 1000
LOOK_HEIGHT = 360  # leaves the face finder enough once the bars are cut off


def scan_picture(path: Path, progress: Callable[[float], None]) -> Picture:
    """`progress` hears the share that is done, and stops the scan by raising."""
    with opened(path) as container:
        for stream in container.streams.video:
            if not stream.disposition & Disposition.attached_pic:  # cover art
                return _scan(container, stream, progress)
    return Picture((), ())


def _scan(
    container: InputContainer, stream: av.VideoStream, progress: Callable[[float], None]
) -> Picture:
    shots, faces = CutFinder(), FaceFinder()
    times: list[int] = []  # of the looks
    heights: list[Future[float]] = []
    # One for each size, as a scaler is slow to set up for another.
    thumbnails, looks = VideoReformatter(), VideoReformatter()
    duration_ms = 1000 * (container.duration or 0) / av.time_base
    with ThreadPoolExecutor(1) as looker:  # so that the decoder does not stand idle during a look
        for time_ms, frame in _timed_frames(container, stream):
            new_shot = shots.add(time_ms, _thumbnail(thumbnails, frame))
            if new_shot or not times or abs(time_ms - times[-1]) >= LOOK_EVERY_MS:
                shown = _as_shown(looks, frame, stream.sample_aspect_ratio or Fraction(1))
                wait(heights[-1:])  # or pictures would pile up in memory
                times.append(time_ms)
                heights.append(looker.submit(faces.face_height, shown))
                progress(min(1, time_ms / duration_ms) if duration_ms else 0)
    shots.finish()
    # Sorted, as a damaged file's times may go back.
    seen = sorted(zip(times, (round(height.result(), 3) for height in heights), strict=True))
    return Picture(tuple(sorted(shots.cuts)), tuple(starmap(Sighting, seen)))


def _frames(container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    stream.thread_type = "AUTO"
    stream.codec_context.options = {"skip_loop_filter": "all"}  # scaling down hides the blocks
    for packet in container.demux(stream):
        with suppress(av.InvalidDataError):  # a player, too, goes on after a damaged frame
            yield from stream.decode(packet)


def _timed_frames(
    container: InputContainer, stream: av.VideoStream
) -> Iterator[tuple[int, av.VideoFrame]]:
    """Milliseconds count from the start of the file, as they do for its sound."""
    start = (container.start_time or 0) / av.time_base
    frame_length = 1 / float(stream.guessed_rate or 25)
    tick = float(stream.time_base or 0)
    seconds, last_pts, shuffled = -frame_length, -inf, False
    for frame in _frames(container, stream):
        # AVI stores no presentation times, and those made up for it follow the decoding order.
        if frame.pts is not None:
            shuffled |= frame.pts < last_pts
            last_pts = frame.pts
        stamp = frame.dts if shuffled else frame.pts
        seconds = seconds + frame_length if stamp is None else stamp * tick - start
        yield round(1000 * seconds), frame


def _thumbnail(scaler: VideoReformatter, frame: av.VideoFrame) -> Luma:
    """Averages 4 × 4 samples for each pixel, as reading all of every frame takes too long."""
    width, height = (4 * side for side in THUMBNAIL)
    samples = scaler.reformat(frame, width, height, "gray", interpolation="POINT", threads=1)
    return cast(Luma, cv2.resize(samples.to_ndarray(), THUMBNAIL, interpolation=cv2.INTER_AREA))


def _as_shown(scaler: VideoReformatter, frame: av.VideoFrame, pixel_aspect: Fraction) -> Luma:
    """Upright, and with square pixels."""
    width = round(LOOK_HEIGHT * pixel_aspect * frame.width / frame.height)
    small = scaler.reformat(frame, width, LOOK_HEIGHT, "gray", interpolation="AREA", threads=1)
    return np.rot90(cast(Luma, small.to_ndarray()), round(frame.rotation / 90))
