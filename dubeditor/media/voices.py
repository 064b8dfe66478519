"""Where speech was heard, and how far a silence can be believed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from dubeditor.media.findings import PEAK_MS
from dubeditor.script.utterance import Stretch

# Shares of a voice's loudness.
VOWEL = 0.4  # the softest
MASKING = 0.6  # sound that stays this loud could hide some of its words

_ONSET_MS = 80  # for the consonants around a vowel


@dataclass(frozen=True, slots=True)
class Voices:
    peaks: bytes
    speech: Sequence[Stretch]

    @property
    def end_ms(self) -> int:
        return len(self.peaks) * PEAK_MS

    def between(self, start_ms: int, end_ms: int) -> list[Stretch]:
        """The speech, cut to these times."""
        first = bisect_right(self.speech, start_ms, key=itemgetter(1))
        last = bisect_left(self.speech, end_ms, key=itemgetter(0))
        return cut_to(self.speech[first:last], start_ms, end_ms)

    def silences(self, start_ms: int, end_ms: int) -> list[Stretch]:
        edges = [start_ms, *(edge for each in self.between(start_ms, end_ms) for edge in each)]
        gaps = zip(edges[::2], [*edges[1::2], end_ms], strict=True)
        return [(start, end) for start, end in gaps if start < end]

    def masked(self, silences: Iterable[Stretch], speech: Iterable[Stretch]) -> list[Stretch]:
        """The parts of them that are loud enough to drown a voice like this one, or to be it."""
        level = self._loudness(speech)
        parts = []
        for start, end in silences:
            if self._loudness([(start, end)]) > MASKING * level:
                places = range(start // PEAK_MS, min(end, self.end_ms) // PEAK_MS)
                loud = [place * PEAK_MS for place in places if self.peaks[place] > VOWEL * level]
                parts.append((max(loud[0] - _ONSET_MS, start), min(loud[-1] + _ONSET_MS, end)))
        return parts

    def _loudness(self, stretches: Iterable[Stretch]) -> int:
        return loudness(b"".join(self.peaks[a // PEAK_MS : b // PEAK_MS] for a, b in stretches))


def loudness(peaks: bytes) -> int:
    """The upper quartile: that of the vowels, and not that of one click."""
    return sorted(peaks)[len(peaks) * 3 // 4] if peaks else 0


def cut_to(stretches: Iterable[Stretch], start_ms: int, end_ms: int) -> list[Stretch]:
    cut = ((max(start, start_ms), min(end, end_ms)) for start, end in stretches)
    return [(start, end) for start, end in cut if start < end]


def length_of(stretches: Iterable[Stretch]) -> int:
    return sum(end - start for start, end in stretches)


def joined(stretches: Iterable[Stretch], gap_ms: int = 0) -> tuple[Stretch, ...]:
    """In order, and as one where they touch or come within `gap_ms`."""
    whole: list[Stretch] = []
    for start, end in sorted(stretches):
        if whole and start <= whole[-1][1] + gap_ms:
            start, end = whole[-1][0], max(whole.pop()[1], end)
        whole.append((start, end))
    return tuple(whole)
