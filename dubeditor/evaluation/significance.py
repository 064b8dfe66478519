"""Whether two systems differ by more than chance: the paired approximate randomisation test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dubeditor.evaluation.metric import Metric

TRIALS = 10_000
SEED = 1
_SWAPS_AT_ONCE = 2**20  # trials × lines, which bounds the memory
_TIE = 1e-9  # sums taken in another order differ by less, and must still count as equal


@dataclass(frozen=True, slots=True)
class Difference:
    first: float
    second: float
    p: float  # two-sided; never below 1 / (trials + 1)


def randomisation_test(
    metric: Metric,
    first: Sequence[str],
    second: Sequence[str],
    trials: int = TRIALS,
    seed: int = SEED,
) -> Difference:
    """Each trial swaps the two translations of each line on a coin's toss.

    p is the share of trials, with the real outcome as one more, whose scores lie as far apart.
    """
    own, other = metric.statistics(first), metric.statistics(second)
    totals = np.stack([own.sum(0), other.sum(0)])
    scores = metric.scores(totals)
    observed = abs(scores[0] - scores[1])
    gaps, random = other - own, np.random.default_rng(seed)
    at_once, as_far = max(1, _SWAPS_AT_ONCE // len(gaps)), 0
    for done in range(0, trials, at_once):
        swapped = random.random((min(at_once, trials - done), len(gaps))) < 0.5
        moved = swapped @ gaps  # (trials, statistics)
        apart = abs(metric.scores(totals[0] + moved) - metric.scores(totals[1] - moved))
        as_far += int((apart >= observed - _TIE).sum())
    return Difference(float(scores[0]), float(scores[1]), (as_far + 1) / (trials + 1))
