"""How a dub would be spoken in the time that the original takes."""

from dataclasses import dataclass
from functools import cached_property

from dubeditor.fit.line import NEAR, Line
from dubeditor.fit.phrasing import apportion, dub_phrases, source_phrases, with_marks
from dubeditor.script.pause_marks import marked_phrases, without_marks
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.durations import spoken_ms
from dubeditor.speech.syllables import syllable_counter

# An actor can say a text this much faster than at an easy pace, or than the original was said.
_HURRY, _BEYOND_THE_ORIGINAL = 1.3, 1.1
_GRACE_MS = 150  # what a line may start early or end late, unnoticed


@dataclass(frozen=True, slots=True)
class Phrase:
    """What is said between two pauses of the original."""

    start_ms: int
    end_ms: int
    source: str
    text: str  # of the dub, without pause marks
    syllables: int
    budget: int
    spoken_ms: int
    too_fast: bool


@dataclass(frozen=True)
class Delivery:
    """The whole line's figures need no counting. Its phrases are found only when asked for."""

    line: Line
    engine: EngineSettings
    available_ms: int  # the original's speech without its pauses; 0 when the line has no times
    spoken_ms: int  # the dub's, at an easy pace

    @property
    def rate(self) -> float:
        """The syllables a second that the dub needs to end in time."""
        return 1000 * self.line.syllables / self.available_ms if self.available_ms else 0.0

    @property
    def too_fast(self) -> bool:
        """Of the whole line, or of a phrase once a person has marked its pauses."""
        line, utterance = self.line, self.line.utterance
        if line.syllables > utterance.syllables + NEAR:
            language, pauses = self.engine.source_language, len(utterance.pauses)
            original_ms = spoken_ms(utterance.source, utterance.syllables, language, pauses)
            if _is_rushed(self.spoken_ms, original_ms, self.available_ms):
                return True
        return len(marked_phrases(line.text)) > 1 and any(p.too_fast for p in self.phrases)

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        """One for each of the utterance's, even when the dub has nothing to say in it."""
        utterance, engine = self.line.utterance, self.engine
        count = syllable_counter(engine.target_language, engine.counter)
        counts = apportion(self.line.syllables, list(map(count, self._parts)))  # as corrected
        phrases = []
        for (start, end), (source, original), text, syllables, budget in zip(
            utterance.phrases, self._sources, self._parts, counts, self._budgets, strict=True
        ):
            needed_ms = spoken_ms(text, syllables, engine.target_language)
            original_ms = spoken_ms(source, original, engine.source_language)
            rushed = syllables > original + NEAR and _is_rushed(
                needed_ms, original_ms, end - start if self.available_ms else 0
            )
            phrases.append(
                Phrase(
                    start, end, source, without_marks(text), syllables, budget, needed_ms, rushed
                )
            )
        return tuple(phrases)

    @property
    def proposal(self) -> str:
        """The dub with the marks that it lacks, or nothing if there are none to add."""
        marked = with_marks(self.line.text, self._parts)
        return "" if marked == self.line.text else marked

    @cached_property
    def _sources(self) -> list[tuple[str, int]]:
        """Each phrase of the original, with its syllables."""
        language, utterance = self.engine.source_language, self.line.utterance
        count = syllable_counter(language, self.engine.counter)
        texts = source_phrases(utterance, language, count)
        counts = apportion(utterance.syllables, list(map(count, texts)))  # as corrected
        return list(zip(texts, counts, strict=True))

    @property
    def _budgets(self) -> list[int]:
        return apportion(self.line.budget, [syllables for _, syllables in self._sources])

    @cached_property
    def _parts(self) -> list[str]:
        language = self.engine.target_language
        count = syllable_counter(language, self.engine.counter)
        return dub_phrases(self.line.text, self._budgets, language, count)


def delivery_of(line: Line, engine: EngineSettings, timed: bool = True) -> Delivery:
    """`timed` is what `is_timed` says of the line."""
    phrases = line.utterance.phrases
    available_ms = sum(max(0, end - start) for start, end in phrases) if timed else 0
    needed_ms = spoken_ms(line.text, line.syllables, engine.target_language, len(phrases) - 1)
    return Delivery(line, engine, available_ms, needed_ms)


def is_timed(script: Script, utterance: Utterance) -> bool:
    """False for a line of plain text whose times were made up."""
    return bool(utterance.words or utterance.voiced) or script.cues[0].timed


def _is_rushed(needed_ms: int, original_ms: int, available_ms: int) -> bool:
    limit_ms = max(_HURRY * available_ms, _BEYOND_THE_ORIGINAL * original_ms) + _GRACE_MS
    return available_ms > 0 and needed_ms > limit_ms
