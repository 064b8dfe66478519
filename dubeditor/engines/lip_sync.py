"""Among candidates of one length and nearly one meaning, put first the one that fits the mouth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import replace
from dataclasses import dataclass

from dubeditor.engines.engine import Engine
from dubeditor.engines.text.address import address_in
from dubeditor.fit.lips import lip_fit, mouth_of
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.settings import EngineSettings
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

# The translation score that a perfect fit is worth, against none. docs/delivery.md has the trade.
MARGIN = 0.2
_RIVALS = 8  # at most, for each length


@dataclass(frozen=True, slots=True)
class LipSyncEngine:
    engine: Engine
    settings: EngineSettings

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        for results in self.engine.translate(requests):
            yield [prefer_lips(result, self.settings) for result in results]


def prefer_lips(result: Result, settings: EngineSettings, margin: float = MARGIN) -> Result:
    """Rivals only trade scores. So each length keeps its best, and α picks the length it did."""
    candidates, source = list(result.candidates), result.request.text
    original = mouth_of(source, settings.source_language)
    syllables = syllable_counter(settings.source_language, settings.counter)(source)

    def merit(candidate: Candidate) -> float:
        mouth = mouth_of(candidate.text, settings.target_language)
        return candidate.translation_score + margin * lip_fit(original, mouth, syllables)

    for places in _rivals(result.candidates, language(settings.target_language).base, margin):
        ranked = sorted((candidates[place] for place in places), key=merit, reverse=True)
        for place, candidate in zip(places, ranked, strict=True):
            score = result.candidates[place].translation_score
            candidates[place] = replace(candidate, translation_score=score)
    return replace(result, candidates=tuple(candidates))


def _rivals(candidates: Sequence[Candidate], target: str, margin: float) -> list[list[int]]:
    """For each length, the places of its best and of those that may take its place.

    The lips never pay for a lost word, or for a turn from "du" to "Sie".
    """
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for place, candidate in enumerate(candidates):
        places = by_length[candidate.syllables]
        best = candidates[places[0]] if places else candidate
        if (
            len(places) < _RIVALS
            and best.translation_score - candidate.translation_score <= margin
            and set(candidate.omitted) <= set(best.omitted)
            and address_in(candidate.text, target) == address_in(best.text, target)
        ):
            places.append(place)
    return [places for places in by_length.values() if len(places) > 1]
