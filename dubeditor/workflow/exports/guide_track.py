"""The guide track: every take in its place, mixed a second at a time."""

import wave
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import BinaryIO

import numpy as np

from dubeditor.fit.line import Line
from dubeditor.speech.voice import Samples
from dubeditor.workflow.exports.takes import (
    ORIGINAL_VOLUME,
    SAMPLE_RATE,
    SAMPLES_A_MS,
    Booth,
    Take,
    as_pcm,
)

_FADE_MS = 150  # of the original, before and after a take


@dataclass(frozen=True, slots=True)
class Second:
    start_ms: int
    takes: list[Take]  # those that reach into it, with their fades

    def voices(self) -> Samples:
        mix = np.zeros(SAMPLE_RATE, np.float32)
        for take in self.takes:
            offset = (take.start_ms - self.start_ms) * SAMPLES_A_MS
            room = mix[max(0, offset) :]
            part = take.samples[max(0, -offset) :][: len(room)]
            room[: len(part)] += part
        return mix

    def original_volume(self) -> Samples:
        """For each sample."""
        volume = np.ones(SAMPLE_RATE, np.float32)
        times = self.start_ms + np.arange(SAMPLE_RATE) / SAMPLES_A_MS
        for take in self.takes:
            turns = take.start_ms - _FADE_MS, take.start_ms, take.end_ms, take.end_ms + _FADE_MS
            levels = 1, ORIGINAL_VOLUME, ORIGINAL_VOLUME, 1
            np.minimum(volume, np.interp(times, turns, levels), out=volume)
        return volume


def seconds(lines: Iterable[Line], booth: Booth, least_ms: int) -> Iterator[Second]:
    """From the start of the picture, until `least_ms` is past and the last take is over."""
    waiting = deque(sorted(lines, key=lambda line: line.utterance.start_ms))
    takes: list[Take] = []
    for start_ms in count(0, 1000):
        takes = [take for take in takes if take.end_ms + _FADE_MS > start_ms]
        if not (waiting or takes) and start_ms >= least_ms:
            return
        while waiting and waiting[0].utterance.start_ms - _FADE_MS < start_ms + 1000:
            if (take := booth.record(waiting.popleft())).samples.size:
                takes.append(take)
        yield Second(start_ms, takes.copy())


def write_guide_track(
    file: BinaryIO,
    lines: Iterable[Line],
    booth: Booth,
    length_ms: int,
    progress: Callable[[float], None],
) -> None:
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        for second in seconds(lines, booth, length_ms):
            sound.writeframesraw(as_pcm(second.voices()))
            progress(min(1, second.start_ms / max(length_ms, 1)))
