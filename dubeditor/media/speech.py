"""From the detector's likelihoods to stretches of speech, with edges put right by the waveform.

The detector is slow to notice a held vowel, and slow to let go. The waveform knows the moment at
which a sound starts or stops, but not whether it is a voice.
"""

import re

from dubeditor.media.findings import PEAK_MS
from dubeditor.media.voices import VOWEL, joined, loudness
from dubeditor.script.utterance import Stretch

WINDOW_MS = 32  # the detector's
# Speech is a run of windows that are at least LIKELY, with one that is SURE.
# These are the thresholds of Silero's own segmenter.
LIKELY = 0.35
SURE = 0.5
SHORTEST_SILENCE_MS = 64

# In peaks.
_AROUND = 100  # where the background is measured, either side of an edge
_MOST_GROWTH = 60
_MOST_LAG = 20
_STOP = 12  # a consonant's closure, which is silent and still inside the word

_TRACE = 0.05  # of a voice's loudness: anything less is a breath or an echo
_ABOVE_BACKGROUND = 2  # noise has peaks of its own


def stretches_of(likelihoods: bytes, peaks: bytes) -> tuple[Stretch, ...]:
    grades = bytes((level >= 255 * LIKELY) + (level >= 255 * SURE) for level in likelihoods)
    runs = (run.span() for run in re.finditer(b"[\1\2]+", grades) if 2 in run[0])
    found = []
    for run in runs:
        start, end = (window * WINDOW_MS // PEAK_MS for window in run)
        level = loudness(peaks[start:end])
        # Each edge is looked at from inside the speech, outwards.
        before = peaks[max(start - _AROUND, 0) : start][::-1]
        after = peaks[end : end + _AROUND]
        inside = peaks[start:end][-min(_MOST_LAG, (end - start) // 2) :]
        start -= _growth(before, level)
        end += _growth(after, level) or -_lag(inside, after, level)
        found.append((start * PEAK_MS, end * PEAK_MS))
    return joined(found, SHORTEST_SILENCE_MS)


def _growth(outside: bytes, level: int) -> int:
    """How far a sound as loud as the voice goes on. If it does not stop, it is something else."""
    least = max(VOWEL * level, _ABOVE_BACKGROUND * _background(outside))
    reached = 0
    for place, peak in enumerate(outside, start=1):
        if place - reached > _STOP:
            break
        if peak > least:
            reached = place
    return reached if reached <= _MOST_GROWTH else 0


def _lag(inside: bytes, outside: bytes, level: int) -> int:
    """For how long nothing rose above the background before the detector let go."""
    least = max(_TRACE * level, _ABOVE_BACKGROUND * _background(inside + outside))
    return next((place for place, peak in enumerate(inside[::-1]) if peak > least), len(inside))


def _background(peaks: bytes) -> int:
    return sorted(peaks)[len(peaks) // 5] if peaks else 0
