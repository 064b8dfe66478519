"""The preview video: the picture, the guide track over the original's sound, and subtitles."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import merge
from itertools import chain, repeat
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np
from av.container import OutputContainer
from av.stream import Disposition
from av.video.frame import PictureType

from dubeditor.errors import FileError
from dubeditor.fit.line import Line
from dubeditor.formats.writers import timed_text
from dubeditor.media import sound
from dubeditor.media.container import opened
from dubeditor.media.footage import Footage
from dubeditor.script.cue import Cue
from dubeditor.speech.voice import Samples
from dubeditor.workflow.exports.guide_track import seconds
from dubeditor.workflow.exports.takes import SAMPLE_RATE, SAMPLES_A_MS, Booth, audio_frame

_COPIED = ("h264", "hevc", "av1", "vp9")
_ENCODING = {"preset": "veryfast", "crf": "23"}
_MILLISECOND, _TICK = Fraction(1, 1000), Fraction(1, 90_000)

Packets = Iterator[tuple[float, "av.Packet[Any]"]]  # each with when it is due, in milliseconds


class _CannotCopyError(Exception):
    """The picture's timestamps are missing or out of order."""


@dataclass(frozen=True, slots=True)
class Preview:
    media: Path
    lines: Sequence[Line]
    booth: Booth
    cues: Sequence[Cue]
    language: str  # of the dub, in ISO 639-3

    def write(self, file: BinaryIO, progress: Callable[[float], None]) -> None:
        try:
            self._write(file, progress, may_copy=True)
        except _CannotCopyError:
            file.seek(0)
            file.truncate()
            self._write(file, progress, may_copy=False)

    def _write(self, file: BinaryIO, progress: Callable[[float], None], may_copy: bool) -> None:
        with opened(self.media) as source, av.open(file, "w", "mp4") as output:
            if not (footage := Footage.of(source)):
                raise FileError(self.media, "it has no picture; export a guide track as .wav")
            codec = footage.stream.codec_context.codec.canonical_name
            copy = may_copy and footage.stamped and codec in _COPIED
            picture = _copied(footage, output) if copy else self._encoded(footage, output)
            length_ms = 1000 * (source.duration or 0) // av.time_base
            # Each track adds its stream when it is first asked, and merging asks them all at once.
            tracks = picture, self._sound(output, length_ms), self._subtitles(output, length_ms)
            for time_ms, packet in merge(*tracks, key=lambda due: due[0]):
                output.mux(packet)
                progress(max(0, min(time_ms / length_ms, 1)) if length_ms else 0)

    def _encoded(self, footage: Footage, output: OutputContainer) -> Packets:
        footage.stream.codec_context.thread_type = "AUTO"
        frames = footage.frames()
        if not (first := next(frames, None)):
            raise FileError(self.media, "its picture is damaged or in an unknown format")
        size = footage.as_shown(first[1], "yuv420p")
        stream = output.add_stream("libx264", footage.stream.guessed_rate, options=_ENCODING)
        encoder = stream.codec_context
        encoder.width, encoder.height, encoder.time_base = size.width, size.height, _TICK
        encoder.colorspace, encoder.color_range = size.colorspace, size.color_range
        last_pts = -1
        for time_ms, frame in chain([first], frames):
            shown = footage.as_shown(frame, "yuv420p")
            last_pts = max(round(time_ms / 1000 / _TICK), last_pts + 1)
            shown.pts, shown.time_base, shown.pict_type = last_pts, _TICK, PictureType.NONE
            yield from zip(repeat(time_ms), stream.encode(shown))
        yield from zip(repeat(time_ms), stream.encode())

    def _sound(self, output: OutputContainer, length_ms: int) -> Packets:
        stream = output.add_stream("aac", SAMPLE_RATE, {"aac_coder": "fast"}, layout="mono")
        stream.codec_context.bit_rate, stream.metadata["language"] = 96_000, self.language
        originals = chain(_original(self.media), repeat(np.zeros(SAMPLE_RATE, np.float32)))
        end_ms = length_ms or max(line.utterance.end_ms for line in self.lines)
        lines = (line for line in self.lines if line.utterance.start_ms < end_ms)
        for second, original in zip(seconds(lines, self.booth, end_ms), originals, strict=False):
            mix = (second.voices() + original * second.original_volume()).clip(-1, 1)
            frame = audio_frame(mix[: (end_ms - second.start_ms) * SAMPLES_A_MS], SAMPLE_RATE)
            frame.pts = second.start_ms * SAMPLES_A_MS
            yield from zip(repeat(second.start_ms), stream.encode(frame))
            if second.start_ms + 1000 >= end_ms:
                break
        yield from zip(repeat(end_ms), stream.encode())

    def _subtitles(self, output: OutputContainer, length_ms: int) -> Packets:
        stream = output.add_stream("mov_text", time_base=_MILLISECOND)
        stream.codec_context.subtitle_header = timed_text.HEADER
        stream.metadata["language"], stream.disposition = self.language, Disposition.default
        for start_ms, end_ms, data in timed_text.samples(self.cues):
            if length_ms and start_ms >= length_ms:
                return
            packet = av.Packet(data)
            packet.stream, packet.time_base, packet.is_keyframe = stream, _MILLISECOND, True
            packet.pts = packet.dts = start_ms
            packet.duration = min(end_ms, length_ms or end_ms) - start_ms
            yield start_ms, packet


def _copied(footage: Footage, output: OutputContainer) -> Packets:
    stream = output.add_stream_from_template(footage.stream, opaque=True)
    origin = round(footage.origin / float(footage.stream.time_base or 1))
    last_dts = None
    for packet in footage.container.demux(footage.stream):
        if not packet.size:
            continue
        # Matroska gives no decoding time for the first few, and the muxer works those out.
        late = last_dts is not None and (packet.dts is None or packet.dts <= last_dts)
        if packet.pts is None or late or (packet.dts is not None and packet.dts > packet.pts):
            raise _CannotCopyError
        last_dts = packet.dts
        time_ms = footage.ms_of(packet.pts)
        packet.stream, packet.pts = stream, packet.pts - origin
        packet.dts = None if packet.dts is None else packet.dts - origin
        yield time_ms, packet


def _original(media: Path) -> Iterator[Samples]:
    """A second at a time. Silence fills the last."""
    blocks = sound.blocks_of(media, lambda _: None)
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE, frame_size=SAMPLE_RATE)
    for block in chain((audio_frame(block, sound.RATE) for block in blocks), [None]):
        for frame in resampler.resample(block):
            yield np.pad(frame.to_ndarray()[0], (0, SAMPLE_RATE - frame.samples))
