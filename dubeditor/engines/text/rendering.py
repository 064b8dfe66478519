"""A model's translation of one sentence, with what the model showed while writing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Nats by which a translation of a trimmed source says less about the whole one.
_TRIMMED = 1.5
_COUNTED = 2.0  # and one written to a length about what the line means
_READ = 0.3  # the attention that a translated word gets at least
_SKIPPED = 3.0  # nats for a word with none


class Roughness(IntEnum):
    """How likely it is that a trimmed source is no longer a sentence."""

    CLEAN = 0
    DOUBTFUL = 1
    BROKEN = 2


@dataclass(frozen=True, slots=True)
class Trim:
    hidden: frozenset[int]  # source words that the model was not shown
    roughness: Roughness = Roughness.CLEAN


WHOLE = Trim(frozenset())


@dataclass(frozen=True)
class Rendering:
    text: str
    syllables: int
    pieces: Sequence[str]  # its tokens' texts, with a space before each that begins a word
    gains: Sequence[float]  # log probabilities of the pieces and the end, less any typed prefix
    alignment: NDArray[np.float32]  # (pieces, source words) attention
    trim: Trim = WHOLE
    counted: bool = False  # the model was told how many syllables to write

    @property
    def trimmed(self) -> bool:
        return bool(self.trim.hidden)

    @property
    def log_probability(self) -> float:
        return sum(self.gains)

    @property
    def mean_log_probability(self) -> float:
        return sum(self.gains) / len(self.gains)

    @cached_property
    def evidence(self) -> float:
        """Its log probability, less a charge for source words that the model skipped."""
        coverage = self.alignment.sum(0)
        skipped = np.maximum(0, 1 - coverage[coverage > 0] / _READ).sum()
        return self.log_probability - _SKIPPED * float(skipped)

    @property
    def closing(self) -> float:
        """The log probability of the last token and the end."""
        return sum(self.gains[-2:])

    @property
    def joints(self) -> list[float]:
        """The log probabilities of the tokens that continue a word."""
        scored = zip(reversed(self.pieces), reversed(self.gains[:-1]), strict=False)
        return [gain for piece, gain in scored if piece[0].isalpha()]


def beliefs(renderings: Sequence[Rendering], sharpness: float = 1.0) -> Floats:
    """Each one's share of the model's probability, flattened by a `sharpness` below 1."""
    scores = np.array([sharpness * r.evidence - _TRIMMED * r.trimmed for r in renderings])
    counted = np.array([r.counted for r in renderings])
    if not counted.all():  # a short line is likelier for having fewer tokens, not for saying it all
        scores[counted] = scores[counted].clip(max=scores[~counted].max()) - _COUNTED
    weights: Floats = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights
