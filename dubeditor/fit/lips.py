"""What the mouth does in a text, and how well a dub follows the original's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from dubeditor.speech import languages
from dubeditor.speech.articulation import Mark, MarkKind, articulation
from dubeditor.speech.durations import BREAK
from dubeditor.speech.syllables import blank_unspoken
from dubeditor.speech.words import WORD

__all__ = ["Mark", "MarkKind", "Mouth", "lip_fit", "marks_of", "matches", "mouth_of"]

# A closure is the one thing that an audience sees go wrong.
_WEIGHTS = (0.5, 0.25, 0.25)  # closures, stresses, pauses

_language = lru_cache(languages.language)


@dataclass(frozen=True, slots=True)
class Mouth:
    marks: tuple[Mark, ...]
    pauses: tuple[float, ...]  # where punctuation invites one, from 0 to 1

    @property
    def moments(self) -> tuple[Sequence[float], ...]:
        """When its closures, its stresses and its pauses come."""
        by_kind = ([mark.at for mark in self.marks if mark.kind is kind] for kind in MarkKind)
        return (*by_kind, self.pauses)


def marks_of(text: str, language: str) -> tuple[Mark, ...]:
    """Its lip closures and stressed vowels, in the order in which they are said."""
    return mouth_of(text, language).marks


@lru_cache(maxsize=1024)
def mouth_of(text: str, language: str) -> Mouth:
    """Its times leave out the silence of pauses."""
    spoken, voice = blank_unspoken(text), _language(language)
    words = [(word.start(), articulation(word[0], voice)) for word in WORD.finditer(spoken)]
    total = sum(said.length for _, said in words) or 1
    after_breaks = {found.end() for found in BREAK.finditer(spoken)}
    marks: list[Mark] = []
    pauses: list[float] = []
    now = 0.0
    for offset, said in words:
        if now and offset in after_breaks:
            pauses.append(now / total)
        marks += (
            Mark(m.kind, offset + m.start, offset + m.end, (now + m.at * said.length) / total)
            for m in said.marks
        )
        now += said.length
    return Mouth(tuple(marks), tuple(pauses))


def lip_fit(source: Mouth, dub: Mouth, syllables: int) -> float:
    """From 0 to 1, for a dub that is stretched over a source of this many syllables.

    A closure that the original lacks counts against it as much as one that it misses.
    """
    reach = 1 / max(1, syllables)
    fit = 0.0
    for weight, wanted, given in zip(_WEIGHTS, source.moments, dub.moments, strict=True):
        closeness = sum(1 - gap / reach for gap in matches(wanted, given, reach))
        fit += weight * (2 * closeness / (len(wanted) + len(given)) if wanted or given else 1)
    return fit


def matches(wanted: Sequence[float], given: Sequence[float], reach: float) -> list[float]:
    """How far apart each pair is, when moments within `reach` pair off, the closest first."""
    pairs = sorted((abs(a - b), a, b) for a in wanted for b in given if abs(a - b) <= reach)
    free_wanted, free_given = set(wanted), set(given)
    gaps = []
    for gap, a, b in pairs:
        if a in free_wanted and b in free_given:
            free_wanted.remove(a)
            free_given.remove(b)
            gaps.append(gap)
    return gaps
