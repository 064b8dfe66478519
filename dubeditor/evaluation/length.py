"""Scores of a translation's length, in syllables and in characters."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from dubeditor.evaluation.metric import Floats, Metric
from dubeditor.fit.line import NEAR
from dubeditor.speech.syllables import SyllableCounter

_EXEMPT = 10  # characters; a source of no more complies with any translation
_TOLERANCE = 10  # percent


class _Ratio(Metric):
    """One sum over another. Each line has a length to aim at."""

    def __init__(self, aims: Sequence[int]) -> None:
        self._aims = aims

    @abstractmethod
    def _terms(self, translation: str, aim: int) -> tuple[float, float]:
        """What a line adds above and below the fraction's bar."""

    def statistics(self, translations: Sequence[str]) -> Floats:
        lines = zip(translations, self._aims, strict=True)
        return np.array([self._terms(translation, aim) for translation, aim in lines], float)

    def scores(self, totals: Floats) -> Floats:
        scores: Floats = totals[:, 0] / np.maximum(totals[:, 1], 1)
        return scores


class _Syllabic(_Ratio):
    def __init__(self, syllables: Sequence[int], count: SyllableCounter) -> None:
        """`syllables` to aim at, and how to `count` those of a translation."""
        super().__init__(syllables)
        self._count = count


class Synchrony(_Syllabic):
    """Σ|syllables − aim| / Σaim (Saboo and Baumann 2019). Lower is better."""

    def _terms(self, translation: str, aim: int) -> tuple[float, float]:
        return abs(self._count(translation) - aim), aim


class WithinOne(_Syllabic):
    """The percentage of lines within one syllable of their aim. An empty line never is."""

    def _terms(self, translation: str, aim: int) -> tuple[float, float]:
        return 100 * (bool(translation) and abs(self._count(translation) - aim) <= NEAR), 1


class _Isometric(_Ratio):
    """In characters other than spaces, as in the isometric task of IWSLT 2022."""

    def __init__(self, sources: Sequence[str]) -> None:
        super().__init__(list(map(_characters, sources)))


class LengthCompliance(_Isometric):
    """The percentage of lines within 10% of their source's length."""

    def _terms(self, translation: str, aim: int) -> tuple[float, float]:
        near = 100 * abs(_characters(translation) - aim) <= _TOLERANCE * aim
        return 100 * (near or aim <= _EXEMPT), 1


class LengthRatio(_Isometric):
    """The mean of each line's length over its source's."""

    def _terms(self, translation: str, aim: int) -> tuple[float, float]:
        return (_characters(translation) / aim, 1) if aim else (0, 0)


def _characters(text: str) -> int:
    return len(text.strip().replace(" ", ""))
