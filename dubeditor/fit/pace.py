"""The pace at which a translator really writes, read from the lines they approved."""

from collections.abc import Iterable
from math import sqrt

from dubeditor.fit.line import Line

SLOWEST, FASTEST = 0.5, 2.0
FEWEST_LINES = 10
SMALLEST_STEP = 0.05  # less moves hardly any budget
STANDARD_ERRORS = 2.5  # more than the usual 2, as the question is put again after every line


def suggested_pace(lines: Iterable[Line], pace: float) -> float | None:
    """None until the approved lines differ from `pace` by more than they scatter.

    A line with a budget of its own is an exception, and says nothing about the rest.
    """
    counts = [
        (line.utterance.syllables, line.dub.syllables)
        for line in lines
        if line.utterance.approved and line.utterance.budget is None and line.dub
        if line.utterance.syllables
    ]
    if (size := len(counts)) < FEWEST_LINES:
        return None
    sources = sum(source for source, _ in counts)
    ratio = sum(dub for _, dub in counts) / sources
    scatter = sum((dub - ratio * source) ** 2 for source, dub in counts)
    error = sqrt(scatter * size / (size - 1)) / sources  # of a ratio of sums
    suggestion = round(min(FASTEST, max(SLOWEST, ratio)), 2)
    step = round(abs(suggestion - pace), 2)
    return suggestion if step >= max(SMALLEST_STEP, STANDARD_ERRORS * error) else None
