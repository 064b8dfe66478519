"""Utterances: what one character says in one go, and a person's work on it."""

from dataclasses import dataclass
from itertools import pairwise

from dubeditor.script.cue import Span

# A silence this long is heard as a pause (Tam et al. 2022).
PAUSE_MS = 300


@dataclass(frozen=True, slots=True)
class Word:
    """A word of the original, with the time at which it is spoken."""

    text: str
    start_ms: int
    end_ms: int


@dataclass(frozen=True, slots=True)
class Dub:
    """Text that a person settled on. Nothing automatic replaces it."""

    text: str
    syllables: int
    edited: bool  # typed, as opposed to picked from the candidates
    omitted: tuple[str, ...] = ()  # as the candidate's; not known for typed text


@dataclass(frozen=True, slots=True)
class Utterance:
    id: int
    source: str  # only what is spoken
    syllables: int
    spans: tuple[Span, ...]  # at least one
    character: str = ""
    words: tuple[Word, ...] = ()  # empty without an alignment
    alpha: float | None = None  # None follows the episode
    dub: Dub | None = None  # None follows the ranking
    approved: bool = False
    budget: int | None = None  # None follows the pace
    required: tuple[str, ...] = ()  # words or phrases that its candidates keep
    banned: tuple[str, ...] = ()  # and those that they avoid
    original: str = ""  # the source as its cues have it, once a person has edited it
    on_screen: str = ""  # ON, OFF, ON_OFF or OFF_ON, as in DAPT; empty when nobody has said
    note: str = ""
    revised_from: str = ""  # the source before a revised script changed it, until approved again

    @property
    def start_ms(self) -> int:
        return (self.words or self.spans)[0].start_ms

    @property
    def end_ms(self) -> int:
        return (self.words or self.spans)[-1].end_ms

    @property
    def pauses(self) -> list[tuple[int, int]]:
        return [
            (word.end_ms, following.start_ms)
            for word, following in pairwise(self.words)
            if following.start_ms - word.end_ms >= PAUSE_MS
        ]
