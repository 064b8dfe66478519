"""The dubbing script as a studio gets it: one event for each thing that is said."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from dubeditor.formats.files import clean
from dubeditor.script import frames
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.dubbing import Dubs, directed_source
from dubeditor.script.cue_text.markup import StyledText, plain_text
from dubeditor.script.cue_text.rewriting import ReadCues
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.script.utterance import Utterance

_NOT_IN_XML = re.compile("[\x0b\x0c\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Event:
    number: int | None  # the line's in the editor; None for a reaction without words
    start_ms: int
    end_ms: int
    close_up: bool
    character: str
    on_screen: str
    source: str
    dub: str  # empty without a translation
    note: str


@dataclass(frozen=True, slots=True)
class DubbingScript:
    title: str
    settings: Settings
    events: list[Event]
    timed: bool  # False when all its times are made up, and so must not reach a studio

    def timecode(self, ms: int) -> str:
        """As the studio's picture shows it: in frames, if the rate is known."""
        if not self.timed:
            return ""
        if rate := self.settings.frame_rate:
            return frames.from_ms(ms, Fraction(rate), self.settings.start_timecode)
        return clock(ms)


def dubbing_script(script: Script, dubs: Dubs, title: str, character: str | None) -> DubbingScript:
    """For the whole cast, or for one character."""
    events = [event for event in _events(script, dubs) if character in (None, event.character)]
    lines = script.utterances.values()
    heard = any(line.words for line in lines) or all(line.voiced for line in lines)
    timed = heard or any(cue.timed for cue in script.cues)
    return DubbingScript(_text(title), script.settings, events, timed)


def clock(ms: int) -> str:
    """Like 00:01:23.400."""
    seconds, fraction = divmod(ms, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:03}"


def _events(script: Script, dubs: Dubs) -> Iterator[Event]:
    numbers = {key: number for number, key in enumerate(script.utterances, 1)}
    for entry in ReadCues(script).running_order():
        if not isinstance(entry, int):
            yield _line(numbers[entry.id], entry, dubs.get(entry.id, ""))
        elif script.cues[entry].whole:
            yield _reaction(script.cues[entry])


def _line(number: int, utterance: Utterance, dub: str) -> Event:
    texts = utterance.character, utterance.on_screen, directed_source(utterance), dub
    times = utterance.start_ms, utterance.end_ms
    return Event(number, *times, utterance.close_up, *map(_text, (*texts, utterance.note)))


def _reaction(cue: Cue) -> Event:
    """A row such as "(laughs)" has nothing to translate, yet an actor records it."""
    character = next(filter(None, StyledText.parse(cue.text).voices), "")
    texts = character, cue.on_screen, plain_text(cue), cue.dub, cue.note
    return Event(None, cue.start_ms, cue.end_ms, False, *map(_text, texts))


def _text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", clean(text)).strip()
