"""A stand-in for the actor: espeak-ng, paced to the time that a phrase has."""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from dubeditor.speech import espeak
from dubeditor.speech.languages import Language
from dubeditor.speech.numbers import spell_out_notation
from dubeditor.speech.syllables import blank_unspoken

Samples = NDArray[np.float32]  # from -1 to 1

# Of an easy pace. A dub that needs more than this is left to end early or late, and so heard to.
SLOWEST, FASTEST = 0.8, 1.4
_EASY, _SLOWEST_KNOWN, _FASTEST_KNOWN = 175, 80, 450  # espeak-ng's words a minute
_CORRECTIONS = 2  # its pace is not quite proportional to what it is asked for
_SILENCE = 100  # of 32,767
# Low and high in turn, so that neighbours differ most.
_VARIANTS = ("", "+f3", "+m3", "+f2", "+m7", "+f4", "+m2", "+f5", "+m1", "+f1")


def cast_voices(characters: list[str], language: Language) -> dict[str, str]:
    voices = cycle(language.voice + variant for variant in _VARIANTS)
    return dict(zip(characters, voices, strict=False))


def say(
    text: str, language: Language, voice: str, available_ms: int, speed: float = 1
) -> tuple[Samples, int]:
    """The sound, with no silence around it, and its sample rate.

    `speed` is the picture's, and shortens the time and quickens the easy pace alike.
    """
    text = spell_out_notation(blank_unspoken(text), language.base)
    pace = 1.0
    for _ in range(1 + _CORRECTIONS):
        rate = max(_SLOWEST_KNOWN, min(round(_EASY * pace * speed), _FASTEST_KNOWN))
        speech = espeak.synthesise(text, voice, rate)
        samples = _trimmed(np.frombuffer(speech.samples, np.int16))
        taken_ms = 1000 * len(samples) / speech.sample_rate * speed
        fitting = max(SLOWEST, min(pace * taken_ms / max(available_ms, 1), FASTEST))
        if abs(fitting - pace) < 0.01:
            break
        pace = fitting
    return (samples / 2**15).astype(np.float32), speech.sample_rate


def _trimmed(samples: NDArray[np.int16]) -> NDArray[np.int16]:
    heard = np.flatnonzero(np.abs(samples) > _SILENCE)
    return samples[heard[0] : heard[-1] + 1] if heard.size else samples[:0]
