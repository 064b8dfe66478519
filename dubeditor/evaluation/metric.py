"""What every score has in common: it is a function of sums over the lines."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Metric(ABC):
    """Made for one test set. It takes a translation for each line, and "" where there is none."""

    signature = ""  # the settings that a figure has to be quoted with

    def __call__(self, translations: Sequence[str]) -> float:
        return float(self.scores(self.statistics(translations).sum(0, keepdims=True))[0])

    @abstractmethod
    def statistics(self, translations: Sequence[str]) -> Floats:
        """→ (lines, statistics)"""

    @abstractmethod
    def scores(self, totals: Floats) -> Floats:
        """Each row is the statistics of a test set, summed. (sets, statistics) → (sets,)"""
