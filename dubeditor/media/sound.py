"""The sound of a file as one channel on the player's clock, a block at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.filter import Graph
from av.format import Flags
from numpy.typing import NDArray

from dubeditor.errors import FileError
from dubeditor.media.container import opened

RATE = 16_000
BLOCK = 4 * 2560  # samples: a whole number both of peaks and of the detector's windows
MAX_HOURS = 12

_SLIP_S = 0.04  # timestamps are rounded; one further off than this means that sound is missing
_JUMP_S = 10  # where a format lets its clock jump, ffmpeg also takes more than this for a jump
_RUMBLE_HZ = 100  # wind, handling noise and bass lie below, and would hide a quiet voice
_WEIGHTS = {"FC": 1, "LFE": 0}  # the centre has the dialogue; any other channel counts a quarter

Samples = NDArray[np.float32]


def blocks_of(path: Path, progress: Callable[[float], None]) -> Iterator[Samples]:
    """Each is BLOCK long; silence fills the last. There are none for a file without sound."""
    with opened(path) as container:
        seconds = (container.duration or 0) / av.time_base
        _check_length(path, seconds)
        done, rest = 0, np.zeros(0, np.float32)
        for samples in _in_time(path, container):
            rest = np.concatenate([rest, samples])
            while len(rest) >= BLOCK:
                yield rest[:BLOCK]
                done, rest = done + BLOCK, rest[BLOCK:]
                _check_length(path, done / RATE)
                progress(min(done / RATE / seconds, 1) if seconds else 0)
        if len(rest):
            yield np.pad(rest, (0, BLOCK - len(rest)))


def _check_length(path: Path, seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise FileError(path, f"it is longer than the limit of {MAX_HOURS} hours")


def _in_time(path: Path, container: InputContainer) -> Iterator[Samples]:
    """Silence stands where sound starts late or is missing, so that the rest keeps its time."""
    written = 0
    for (start, *_), run in groupby(_frames(path, container), _Runs(container).of):
        position = round(start * RATE)
        for silent in range(written, position, BLOCK):
            yield np.zeros(min(BLOCK, position - silent), np.float32)
        written = max(written, position)
        for samples in _mixed_down(run):
            yield samples[written - position :]
            position += len(samples)
            written = max(written, position)


def _frames(path: Path, container: InputContainer) -> Iterator[av.AudioFrame]:
    """Of the track that a player would choose. Like a player, it goes on past damage."""
    streams = container.streams.audio
    if not streams:
        return
    stream = max(streams, key=lambda each: bool(each.disposition & type(each.disposition).default))
    for other in container.streams:  # so that the picture is skipped, not read
        if other.index != stream.index:
            other.discard = type(other.discard).all
    decoded = False
    for packet in container.demux(stream) if stream.codec_context else ():
        try:
            frames = stream.decode(packet)
        except av.FFmpegError:
            continue
        decoded = decoded or bool(frames)
        yield from frames
    if not decoded:
        raise FileError(path, "its sound is damaged, empty or in an unknown format")


class _Runs:
    """Tells apart the runs of frames that follow one another without a gap, in one format."""

    def __init__(self, container: InputContainer) -> None:
        self._origin = (container.start_time or 0) / av.time_base  # a player's zero
        self._may_jump = Flags.ts_discont in Flags(container.format.flags)
        self._start = self._end = 0.0  # of the current run, in seconds
        self._format: tuple[object, ...] = ()

    def of(self, frame: av.AudioFrame) -> tuple[float, tuple[object, ...]]:
        slip = 0 if frame.time is None else frame.time - self._origin - self._end
        if self._format and self._may_jump and not -1 < slip < _JUMP_S:
            self._origin += slip  # as where two recordings were joined
            slip = 0
        format = frame.sample_rate, frame.layout.name, frame.format.name
        if abs(slip) > _SLIP_S or format != self._format:
            self._start = self._end = self._end + slip
            self._format = format
        self._end += frame.samples / frame.sample_rate
        return self._start, format


def _mixed_down(run: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    first = next(run)
    weights = (_WEIGHTS.get(channel.name, 0.25) for channel in first.layout.channels)
    mix = "+".join(f"{weight}*c{number}" for number, weight in enumerate(weights))
    graph = Graph()
    graph.link_nodes(
        graph.add_abuffer(
            sample_rate=first.sample_rate, format=first.format.name, layout=first.layout.name
        ),
        graph.add("pan", f"mono|c0<{mix}"),
        graph.add("aformat", f"sample_fmts=s32p:sample_rates={RATE}"),  # which has no NaN
        graph.add("aformat", "sample_fmts=fltp"),
        graph.add("highpass", f"frequency={_RUMBLE_HZ}"),
        graph.add("abuffersink"),
    ).configure()
    graph.set_audio_frame_size(BLOCK)
    for frame in chain([first], run, [None]):
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):  # it has no more for now
            while isinstance(block := graph.pull(), av.AudioFrame):
                yield np.asarray(block.to_ndarray()[0], np.float32)
