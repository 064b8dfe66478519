"""One pass over the video, for its shot changes and its faces."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import starmap
from pathlib import Path
from typing import cast

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from dubeditor.media.bars import Luma
from dubeditor.media.container import opened
from dubeditor.media.faces import FaceFinder
from dubeditor.media.findings import Picture, Sighting
from dubeditor.media.shots import THUMBNAIL, CutFinder
from dubeditor.media.video import Video

LOOK_EVERY_MS = 1000
LOOK_HEIGHT = 360  # leaves the face finder enough once the bars are cut off


def scan_picture(path: Path, progress: Callable[[float], None]) -> Picture:
    """`progress` hears the share that is done, and stops the scan by raising."""
    with opened(path) as container:
        video = Video.of(container)
        return _scan(video, progress) if video else Picture((), ())


def _scan(video: Video, progress: Callable[[float], None]) -> Picture:
    stream = video.stream
    stream.codec_context.thread_type = "AUTO"
    stream.codec_context.options = {"skip_loop_filter": "all"}  # scaling down hides the blocks
    shots, faces = CutFinder(), FaceFinder()
    times: list[int] = []  # of the looks
    heights: list[Future[float]] = []
    # One for each size, as a scaler is slow to set up for another.
    thumbnails, looks = VideoReformatter(), VideoReformatter()
    duration_ms = 1000 * (video.container.duration or 0) / av.time_base
    with ThreadPoolExecutor(1) as looker:  # so that the decoder does not stand idle during a look
        for exact_ms, frame in video.frames():
            time_ms = round(exact_ms)
            new_shot = shots.add(time_ms, _thumbnail(thumbnails, frame))
            if new_shot or not times or abs(time_ms - times[-1]) >= LOOK_EVERY_MS:
                shown = _as_shown(looks, frame, float(stream.sample_aspect_ratio or 1))
                wait(heights[-1:])  # or pictures would pile up in memory
                times.append(time_ms)
                heights.append(looker.submit(faces.face_height, shown))
                progress(min(1, time_ms / duration_ms) if duration_ms else 0)
    shots.finish()
    # Sorted, as a damaged file's times may go back.
    seen = sorted(zip(times, (round(height.result(), 3) for height in heights), strict=True))
    return Picture(tuple(sorted(shots.cuts)), tuple(starmap(Sighting, seen)))


def _thumbnail(scaler: VideoReformatter, frame: av.VideoFrame) -> Luma:
    """Averages 4 × 4 samples for each pixel, as reading all of every frame takes too long."""
    width, height = (4 * side for side in THUMBNAIL)
    samples = scaler.reformat(frame, width, height, "gray", interpolation="POINT", threads=1)
    return cast(Luma, cv2.resize(samples.to_ndarray(), THUMBNAIL, interpolation=cv2.INTER_AREA))


def _as_shown(scaler: VideoReformatter, frame: av.VideoFrame, pixel_aspect: float) -> Luma:
    """Upright, and with square pixels."""
    width = round(LOOK_HEIGHT * pixel_aspect * frame.width / frame.height)
    small = scaler.reformat(frame, width, LOOK_HEIGHT, "gray", interpolation="AREA", threads=1)
    return np.rot90(cast(Luma, small.to_ndarray()), round(frame.rotation / 90))
