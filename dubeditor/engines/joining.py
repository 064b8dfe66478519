"""Several engines as one, whose candidates say where they came from."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from math import log
from operator import attrgetter

from dubeditor.engines.engine import Engine
from dubeditor.script.candidate import Candidate, Request, Result

# A house engine is outclassed on a line when its best has words as likely wrong as right,
# and is this far behind another's.
_DOUBTFUL, _BEHIND = log(0.5), 0.3


@dataclass(frozen=True, slots=True)
class JoinedEngine:
    engines: Mapping[str, Engine]  # by origin
    houses: Collection[str] = ()  # the origins that are phrase models

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        """The engines take turns, a batch each. A request is answered once all have answered."""
        distinct = list(dict.fromkeys(requests))
        turns = deque((origin, each.translate(distinct)) for origin, each in self.engines.items())
        answers: defaultdict[Request, dict[str, Result]] = defaultdict(dict)
        while turns:
            origin, batches = turns.popleft()
            if (batch := next(batches, None)) is None:
                continue
            turns.append((origin, batches))
            for result in batch:
                answers[result.request][origin] = result
            whole = [r.request for r in batch if len(answers[r.request]) == len(self.engines)]
            yield [self._joined(request, answers.pop(request)) for request in whole]

    def _joined(self, request: Request, answers: Mapping[str, Result]) -> Result:
        by_text: dict[str, Candidate] = {}
        for origin in self.engines:  # not in order of arrival, which varies
            for candidate in self._offered(origin, answers):
                known = by_text.get(candidate.text, candidate)
                by_text[candidate.text] = replace(
                    known,
                    translation_score=max(known.translation_score, candidate.translation_score),
                    omitted=known.omitted or candidate.omitted,  # not every engine can tell
                    origin=tuple(dict.fromkeys((*known.origin, origin))),
                )
        if not by_text:
            failures = dict.fromkeys(answers[origin].failure for origin in self.engines)
            return Result(request, (), "; ".join(filter(None, failures)))
        ranked = sorted(by_text.values(), key=attrgetter("translation_score"), reverse=True)
        return Result(request, tuple(ranked))

    def _offered(self, origin: str, answers: Mapping[str, Result]) -> Sequence[Candidate]:
        """Word salad comes in every length, so a high α would pick it whatever its score.

        An outclassed house engine therefore offers only what no α prefers to another's wording.
        """
        own, budget = answers[origin].candidates, answers[origin].request.budget
        rivals = [c for other in answers if other != origin for c in answers[other].candidates]
        if not (origin in self.houses and own and rivals):
            return own
        best = max(rival.translation_score for rival in rivals)
        if own[0].translation_score > min(_DOUBTFUL, best - _BEHIND):
            return own
        return [
            candidate
            for candidate in own
            if any(
                rival.translation_score > candidate.translation_score + _BEHIND
                and abs(rival.syllables - budget) <= abs(candidate.syllables - budget)
                for rival in rivals
            )
        ]
