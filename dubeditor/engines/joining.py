"""Several engines as one, whose candidates say where they came from."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from dubeditor.engines.engine import Engine
from dubeditor.script.candidate import Candidate, Request, Result


@dataclass(frozen=True, slots=True)
class JoinedEngine:
    engines: Mapping[str, Engine]  # by origin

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
            for candidate in answers[origin].candidates:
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
