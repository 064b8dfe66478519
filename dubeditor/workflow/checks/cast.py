"""The checks that compare a character's lines with one another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dubeditor.engines.text.address import shows_deference
from dubeditor.fit.line import Line
from dubeditor.script.settings import EngineSettings
from dubeditor.script.timecode import timecode
from dubeditor.speech.languages import language
from dubeditor.workflow.checks.address import Address, address_of, has_plural_form
from dubeditor.workflow.checks.problem import Kind, Problem

SCENE_GAP_MS = 8000  # after such a silence, the next speaker says nothing about the listener
OVERLAP_MS = 50  # up to a frame comes of rounding
# Turns on either side in which nobody else may speak: for one listener, and for one alone.
_NEIGHBOURS, _BYSTANDERS = 1, 3
_CALLED = re.compile(r"(?:^|[,.!?] )(?:\w+\.? )?(\w+)(?=[,.!?]|$)")


@dataclass(frozen=True, slots=True)
class Speech:
    """All that these checks need of a line."""

    line_id: int
    character: str
    start_ms: int
    end_ms: int
    timed: bool  # or else its times were made up
    address: Address
    called: frozenset[str]  # words that stand where the listener's name would
    may_be_plural: bool  # its formal word would also do for several friends
    excused: bool  # the source asks for this form

    @property
    def speaker(self) -> str:
        return self.character.casefold()


def speech_of(line: Line, engine: EngineSettings, timed: bool) -> Speech:
    utterance, base = line.utterance, language(engine.target_language).base
    source = utterance.source
    address, called, excused = address_of(line.text, base, source), [], False
    if address.informal or address.formal:
        original = address_of(source, language(engine.source_language).base)
        called = _CALLED.findall(source.casefold())
        as_formal = bool(original.formal) or shows_deference(source)
        excused = as_formal if address.formal else bool(original.informal)
    return Speech(
        utterance.id,
        utterance.character,
        utterance.start_ms,
        utterance.end_ms,
        timed,
        address,
        frozenset(called),
        may_be_plural=bool(address.formal) and has_plural_form(base),
        excused=excused,
    )


def overlaps(speeches: Sequence[Speech]) -> Iterator[Problem]:
    longest: dict[str, Speech] = {}
    for speech in sorted(speeches, key=lambda each: each.start_ms):
        if not (speaker := speech.speaker) or not speech.timed:
            continue
        earlier = longest.get(speaker)
        if (
            earlier
            and (shared := min(earlier.end_ms, speech.end_ms) - speech.start_ms) > OVERLAP_MS
        ):
            message = (
                f"Overlaps {speech.character}’s own line at {timecode(earlier.start_ms)}"
                f" by {shared / 1000:.1f} s."
            )
            yield Problem(speech.line_id, Kind.OVERLAP, message)
        if not earlier or speech.end_ms > earlier.end_ms:
            longest[speaker] = speech


def switches(speeches: Sequence[Speech]) -> Iterator[Problem]:
    """Address is compared only where the same speaker has the same listener."""
    for speech in speeches:
        if (address := speech.address).clash and not speech.excused:
            message = f"One sentence has both “{address.informal}” and “{address.formal}”."
            yield Problem(speech.line_id, Kind.ADDRESS, message)
    talks: dict[tuple[str, str], list[Speech]] = defaultdict(list)
    characters = {speech.character for speech in speeches}
    names = {word for name in characters for word in name.casefold().split()[-1:]}
    spelling = {name.casefold(): name for name in characters}
    for speech, listener in _listeners(speeches):
        if names.intersection(speech.called).issubset(listener.split()):
            talks[speech.speaker, listener].append(speech)
    for (_, listener), talk in talks.items():
        for odd, usual in _odd_ones(talk):
            if not odd.excused:
                yield _switch(odd, usual, spelling.get(listener, ""))


def _listeners(speeches: Sequence[Speech]) -> Iterator[tuple[Speech, str]]:
    """The lines that address someone, each with the one other person who speaks around it.

    Where nobody else speaks in the scene, a made-up name stands for whoever is there.
    """
    for scene in _scenes(speeches):
        turns = [(name, list(turn)) for name, turn in groupby(scene, lambda each: each.speaker)]
        for index, (speaker, turn) in enumerate(turns):
            for speech in turn:
                if speaker and speech.address.word:
                    reach = _BYSTANDERS if speech.may_be_plural else _NEIGHBOURS
                    around = turns[max(0, index - reach) : index + reach + 1]
                    others = {name for name, _ in around} - {speaker}
                    if not others and not speech.may_be_plural:
                        yield speech, f"\0{scene[0].line_id}"
                    elif len(others) == 1 and "" not in others:
                        yield speech, others.pop()


def _scenes(speeches: Sequence[Speech]) -> list[list[Speech]]:
    scenes: list[list[Speech]] = []
    for speech in speeches:
        if not scenes or speech.start_ms - scenes[-1][-1].end_ms > SCENE_GAP_MS:
            scenes.append([])
        scenes[-1].append(speech)
    return scenes


def _odd_ones(talk: list[Speech]) -> list[tuple[Speech, Speech]]:
    """Each with a line to hold against it. A change that lasts is shown once, where it happens."""
    runs = [list(run) for _, run in groupby(talk, lambda each: bool(each.address.formal))]
    if len(runs) == 2 and len(runs[0]) >= min(2, len(runs[1])):
        return [(runs[1][0], runs[0][-1])]
    first, second = ([each for run in runs[side::2] for each in run] for side in (0, 1))
    usual, odd = (first, second) if len(first) >= len(second) else (second, first)
    return [(speech, usual[0]) for speech in odd]


def _switch(odd: Speech, usual: Speech, listener: str) -> Problem:
    whom = f" to {listener}" if listener else ""
    message = (
        f"{odd.character} says “{odd.address.word}”{whom} here,"
        f" but “{usual.address.word}” at {timecode(usual.start_ms)}."
    )
    return Problem(odd.line_id, Kind.ADDRESS, message)
