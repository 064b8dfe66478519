"""Takes: dubs as the stand-in voice says them, in time with the original's phrases."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np

from dubeditor.fit.delivery import delivery_of
from dubeditor.fit.line import Line
from dubeditor.script.script import Script
from dubeditor.speech.languages import language
from dubeditor.speech.voice import Samples, cast_voices, say

SAMPLE_RATE = 48_000
SAMPLES_A_MS = SAMPLE_RATE // 1000
ORIGINAL_VOLUME = 0.15  # under a take: 16 dB down, where its rhythm can still be followed
_VOICE_VOLUME = 0.7  # leaves room for the original, and for a second speaker
_BREATH_MS = 80  # after a phrase that ran into the next
_FLUSH = 64  # samples of silence, which push the last of a phrase through the resampler


@dataclass(frozen=True, slots=True)
class Take:
    start_ms: int  # in the picture
    end_ms: int  # the line's end, or the voice's if that comes later
    samples: Samples  # mono, from `start_ms`; empty when there is nothing to say

    def sound(self, wait_ms: int) -> tuple[bytes, int]:
        """For a loudspeaker: after a silence, and with its sample rate."""
        return as_pcm(np.pad(self.samples, (wait_ms * SAMPLES_A_MS, 0))), SAMPLE_RATE


class Booth:
    """Records the lines of one script. It keeps no hold on the script, so any thread may use it."""

    def __init__(self, script: Script) -> None:
        self._engine = script.settings.engine
        self._language = language(self._engine.target_language)
        parts = Counter(utterance.character for utterance in script.utterances.values())
        self._voices = cast_voices([name for name, _ in parts.most_common()], self._language)
        # One for all, as each holds a megabyte until the garbage collector comes by.
        self._resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)

    def record(self, line: Line, speed: float = 1) -> Take:
        """For a picture that plays at `speed`."""
        utterance = line.utterance
        voice, samples_a_ms = self._voices[utterance.character], SAMPLES_A_MS / speed
        pieces, length = [np.zeros(0, np.float32)], 0
        for phrase in delivery_of(line, self._engine).phrases:
            available_ms = phrase.end_ms - phrase.start_ms
            said, rate = say(phrase.text, self._language, voice, available_ms, speed)
            if said.size:
                wait = round((phrase.start_ms - utterance.start_ms) * samples_a_ms) - length
                breath = round(_BREATH_MS * samples_a_ms) if length else 0
                pieces.append(np.pad(self._resampled(said, rate), (max(wait, breath), 0)))
                length += len(pieces[-1])
        end_ms = max(utterance.end_ms, utterance.start_ms + round(length / samples_a_ms))
        return Take(utterance.start_ms, end_ms, np.concatenate(pieces) * np.float32(_VOICE_VOLUME))

    def _resampled(self, samples: Samples, rate: int) -> Samples:
        frames = self._resampler.resample(audio_frame(np.pad(samples, (0, _FLUSH)), rate))
        return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def as_pcm(samples: Samples) -> bytes:
    """16 bits, in this computer's byte order."""
    return np.asarray(samples.clip(-1, 1) * (2**15 - 1), np.int16).tobytes()


def audio_frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
    frame.sample_rate, frame.time_base = rate, Fraction(1, rate)
    return frame
