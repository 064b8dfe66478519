"""One pass over the video, for its shot changes and its faces."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import VideoReformatter

from dubeditor.errors import FileError
from dubeditor.media.bars import Luma
from dubeditor.media.faces import FaceFinder
from dubeditor.media.findings import Picture, Sighting
from dubeditor.media.shots import THUMBNAIL, CutFinder

LOOK_EVERY_MS = 1000
LOOK_HEIGHT = 360  # leaves the face finder enough once the bars are cut off


def scan_picture(path: Path, progress: Callable[[float], None]) -> Picture:
    """`progress` hears the share that is done, and stops the scan by raising."""
    try:
        with av.open(str(path.resolve())) as container:
            for stream in container.streams.video:
                if not stream.disposition & Disposition.attached_pic:  # cover art
                    return _scan(container, stream, progress)
    except av.FFmpegError as error:
        raise FileError(path, f"its picture cannot be read: {error.strerror}") from error
    return Picture((), ())


def _scan(
    container: InputContainer, stream: av.VideoStream, progress: Callable[[float], None]
) -> Picture:
    shots, faces, sightings = CutFinder(), FaceFinder(), []
    # One for each size, as a scaler is slow to set up for another.
    thumbnails, looks = VideoReformatter(), VideoReformatter()
    duration_ms = 1000 * (container.duration or 0) / av.time_base
    next_look_ms = 0
    for time_ms, frame in _timed_frames(container, stream):
        new_shot = shots.add(time_ms, _luma(thumbnails, frame, *THUMBNAIL))
        if new_shot or time_ms >= next_look_ms:
            shown = _as_shown(looks, frame, stream.sample_aspect_ratio or Fraction(1))
            sightings.append(Sighting(time_ms, round(faces.face_height(shown), 3)))
            next_look_ms = time_ms + LOOK_EVERY_MS
            progress(min(1, time_ms / duration_ms) if duration_ms else 0)
    shots.finish()
    return Picture(tuple(shots.cuts), tuple(sightings))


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
    seconds, last_pts, shuffled = -frame_length, None, False
    for frame in _frames(container, stream):
        # AVI stores no presentation times, and those made up for it follow the decoding order.
        shuffled |= None not in (frame.pts, last_pts) and frame.pts < last_pts
        last_pts = frame.pts
        stamp = frame.dts if shuffled else frame.pts
        stamped = seconds if stamp is None else stamp * tick - start
        seconds = stamped if stamped > seconds else seconds + frame_length
        yield round(1000 * seconds), frame


def _luma(scaler: VideoReformatter, frame: av.VideoFrame, width: int, height: int) -> Luma:
    small = scaler.reformat(frame, width, height, "gray", interpolation="AREA", threads=1)
    return cast(Luma, small.to_ndarray())


def _as_shown(scaler: VideoReformatter, frame: av.VideoFrame, pixel_aspect: Fraction) -> Luma:
    """Upright, and with square pixels."""
    width = round(LOOK_HEIGHT * pixel_aspect * frame.width / frame.height)
    return np.rot90(_luma(scaler, frame, width, LOOK_HEIGHT), round(frame.rotation / 90))
