"""A model's translation of one sentence, with what the model showed while writing it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Rendering:
    text: str
    syllables: int
    log_probability: float
    tokens: int  # the end included
    closing: float  # log probability of the last token and the end
    weakest_joint: float  # least log probability of a token that continues a word
    joints: int  # how many tokens continue a word
    coverage: NDArray[np.float32]  # (source words,) the attention that each has had

    @property
    def mean_log_probability(self) -> float:
        return self.log_probability / self.tokens


def beliefs(renderings: list[Rendering], sharpness: float = 1.0) -> NDArray[np.float64]:
    """Each one's share of the model's probability, flattened by a `sharpness` below 1."""
    scores = np.array([rendering.log_probability for rendering in renderings])
    weights: NDArray[np.float64] = np.exp(sharpness * (scores - scores.max()))
    weights /= weights.sum()
    return weights
