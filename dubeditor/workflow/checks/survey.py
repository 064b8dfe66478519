"""How the whole episode fits, and how it would at every other episode α."""

from bisect import bisect
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from dubeditor.fit.line import Line, inherited_alpha
from dubeditor.fit.ranking import pick
from dubeditor.script.candidate import Candidate
from dubeditor.workflow.adaptation import Adaptation

STEPS = 100  # as many as the slider has

# From a step of α onwards, the pick is this many syllables further off and this much less faithful.
_Shift = tuple[int, int, float]


@dataclass(frozen=True, slots=True)
class Survey:
    misfits: Counter[int]  # lines by their misfit, as they stand
    following: int  # lines whose text the episode α picks
    synchrony: list[float]  # at each step of α; empty while nothing is translated
    # The translation score below each line's best, as a mean over the lines that a ranking picks.
    meaning_lost: list[float]


class Surveyor:
    def __init__(self, adaptation: Adaptation) -> None:
        self._adaptation = adaptation
        self._known: dict[int, tuple[Line, list[_Shift]]] = {}

    def survey(self) -> Generator[None, None, Survey]:
        """In steps between which the caller can pause. Start again after any change."""
        settings = self._adaptation.settings
        probe = replace(settings, alpha=-1)  # an α that a line can have only from the episode
        misfits: Counter[int] = Counter()
        off, lost = [0] * (STEPS + 1), [0.0] * (STEPS + 1)
        budgets = ranked = following = 0
        for line in self._adaptation.lines.values():
            if (misfit := line.misfit) is None:
                continue
            misfits[misfit] += 1
            budgets += line.budget
            shifts = [(0, abs(misfit), 0.0)]
            if isinstance(line.dub, Candidate):
                ranked += 1
                if line.utterance.alpha is None and inherited_alpha(probe, line.utterance) < 0:
                    following += 1
                    shifts = self._shifts(line)
                else:
                    shifts = [(0, abs(misfit), _best_score(line) - line.dub.translation_score)]
            for step, syllables, score in shifts:
                off[step] += syllables
                lost[step] += score
            yield
        if not budgets:
            return Survey(misfits, 0, [], [])
        synchrony = [total / budgets for total in accumulate(off)]
        return Survey(misfits, following, synchrony, [t / max(1, ranked) for t in accumulate(lost)])

    def _shifts(self, line: Line) -> list[_Shift]:
        known = self._known.get(line.utterance.id)
        if not known or (known[0].candidates, known[0].budget) != (line.candidates, line.budget):
            known = self._known[line.utterance.id] = line, _trace(line)
        return known[1]


def _best_score(line: Line) -> float:
    return max(candidate.translation_score for candidate in line.candidates)


def _trace(line: Line) -> list[_Shift]:
    """A pick that α has left behind never returns, so each change is found by halving."""
    budget = line.budget
    contenders: list[Candidate] = []
    for each in sorted(line.candidates, key=lambda each: -each.translation_score):
        if not contenders or abs(each.syllables - budget) < abs(contenders[-1].syllables - budget):
            contenders.append(each)

    def pick_at(step: int) -> Candidate:
        return pick(contenders, budget, step / STEPS) or contenders[0]

    def is_past(picked: Candidate, step: int) -> bool:
        return pick_at(step) is not picked

    shifts, step, off, score = [], 0, 0, contenders[0].translation_score
    while step <= STEPS:
        picked = pick_at(step)
        distance = abs(picked.syllables - budget)
        shifts.append((step, distance - off, score - picked.translation_score))
        off, score = distance, picked.translation_score
        step = bisect(range(STEPS + 1), False, step, key=partial(is_past, picked))
    return shifts
