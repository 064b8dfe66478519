"""The trade between meaning and fit (Saboo and Baumann 2019, Algorithm 1)."""

from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from math import inf

from dubeditor.script.candidate import Candidate

_ROUNDING = 1e-9


@cache
def budget_for(source_syllables: int, pace: float) -> int:
    # In decimal, because 50 × 1.15 is 57.4999… in binary and has to round up.
    exact = source_syllables * Decimal(str(pace))
    return max(1, int(exact.to_integral_value(ROUND_HALF_UP)))


def dubbing_score(budget: int, alpha: float) -> Callable[[Candidate], float]:
    return lambda candidate: (
        (1 - alpha) * candidate.translation_score + alpha / (1 + abs(candidate.syllables - budget))
    )


def rank(candidates: Iterable[Candidate], budget: int, alpha: float) -> list[Candidate]:
    """Best first. Ties keep their order, so at α 1 meaning still decides among equal fits."""
    return sorted(candidates, key=dubbing_score(budget, alpha), reverse=True)


def pick(candidates: Iterable[Candidate], budget: int, alpha: float) -> Candidate | None:
    """The first of `rank`. Most candidates would lose even with a perfect fit, and go unscored."""
    score, best, best_score, hopeless = dubbing_score(budget, alpha), None, -inf, -inf
    for candidate in candidates:
        if candidate.translation_score < hopeless:
            continue
        if (own := score(candidate)) > best_score or best is None:
            best, best_score = candidate, own
            hopeless = (own - alpha - _ROUNDING) / (1 - alpha) if alpha < 1 else -inf
    return best


def closest_fit(candidates: Iterable[Candidate], budget: int) -> Candidate | None:
    return pick(candidates, budget, alpha=1)
