"""Utterances: what one character says in one go, and a person's work on it."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from dubeditor.script.cue import Span

# A silence this long is heard as a pause (Tam et al. 2022).
PAUSE_MS = 300

Stretch = tuple[int, int]  # a start and an end, in milliseconds


class Framing(StrEnum):
    """How much of the speaker's mouth the audience sees."""

    OFF = "OFF"
    ON = "ON"
    CLOSE_UP = "close-up"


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
    correction: int = 0  # what a person added to the counter's syllables; it is part of `syllables`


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
    voiced: tuple[Stretch, ...] = ()  # where speech was heard in the media, for want of `words`
    close_up: bool = False
    waived: tuple[str, ...] = ()  # problems that a person has looked at and accepts, as worded
    correction: int = 0  # what a person added to the counter's syllables; it is part of `syllables`

    @property
    def start_ms(self) -> int:
        if self.voiced and not self.words:
            return self.voiced[0][0]
        return (self.words or self.spans)[0].start_ms

    @property
    def end_ms(self) -> int:
        if self.voiced and not self.words:
            return self.voiced[-1][1]
        return (self.words or self.spans)[-1].end_ms

    @property
    def fills_cues(self) -> bool:
        """As it does once a person has timed it."""
        return (self.start_ms, self.end_ms) == (self.spans[0].start_ms, self.spans[-1].end_ms)

    @property
    def pauses(self) -> list[Stretch]:
        heard = [(word.start_ms, word.end_ms) for word in self.words] or self.voiced
        return [(end, start) for (_, end), (start, _) in pairwise(heard) if start - end >= PAUSE_MS]

    @property
    def phrases(self) -> list[Stretch]:
        """The speech between its pauses."""
        edges = [self.start_ms, *(edge for pause in self.pauses for edge in pause), self.end_ms]
        return list(zip(edges[::2], edges[1::2], strict=True))

    @property
    def framing(self) -> Framing | None:
        """A speaker who is seen for part of the line counts as ON."""
        if self.close_up:
            return Framing.CLOSE_UP
        if not self.on_screen:
            return None
        return Framing.OFF if self.on_screen == "OFF" else Framing.ON
