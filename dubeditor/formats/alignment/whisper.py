"""The JSON of Whisper, WhisperX and whisper.cpp."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path

from msgspec import Struct, field

from dubeditor.errors import FileError
from dubeditor.formats.alignment.transcript import (
    Passage,
    Transcript,
    interpolated,
    is_unspaced,
    one_line,
    timed_word,
    whole_words,
)
from dubeditor.script.utterance import Word

_CONTROL_TOKEN = re.compile(r"\[_\w+\]|<\|[^|]*\|>")


class _Offsets(Struct):
    start_ms: float = field(name="from")
    end_ms: float = field(name="to")


class Stretch(Struct):
    """A segment, a word or a token: the programs differ in which fields they fill."""

    text: str = ""
    word: str = ""
    start: float | None = None
    end: float | None = None
    offsets: _Offsets | None = None
    speaker: str | int | None = None
    words: list[Stretch] | None = None
    tokens: list[Stretch | int] | None = None  # Whisper's own are only ids

    @property
    def said(self) -> str:
        return _CONTROL_TOKEN.sub("", self.word or self.text)

    def parts(self) -> list[Stretch]:
        parts = self.words or self.tokens or []
        return [part for part in parts if isinstance(part, Stretch) and part.said.strip()]

    def timed(self, path: Path, place: str) -> Word | None:
        start, end = self.start, self.end
        if self.offsets:
            start, end = self.offsets.start_ms / 1000, self.offsets.end_ms / 1000
        if start is None or end is None:
            return None
        # Recognisers now and then put an end just before its start.
        return timed_word(path, self.said, start, max(start, end), place)


def read(path: Path, segments: Sequence[Stretch], words: Sequence[Stretch]) -> Transcript:
    """`words` are those that some programs list apart from the segments."""
    aligned: list[Passage] = []
    written: list[Passage] = []
    spoken = [segment for segment in segments if segment.said.strip() or segment.parts()]
    for number, segment in enumerate(spoken, 1):
        place = f"segment {number}"
        passages = list(_passages(path, segment, place))
        aligned += passages
        if not passages:
            if (phrase := segment.timed(path, place)) is None:
                raise FileError(path, "the segment has no times", place)
            passages = [Passage(_name(segment.speaker), [phrase])]
        written += passages
    if not aligned and not words and _are_words(spoken):
        aligned = written = list(_passages(path, Stretch(words=spoken), ""))
    aligned = aligned or list(_passages(path, Stretch(words=list(words)), ""))
    return Transcript(aligned, written or aligned)


def _are_words(segments: Sequence[Stretch]) -> bool:
    """whisper.cpp gives word times by making a segment of each word."""
    return all(
        segment.offsets and len(segment.said.split()) == 1 and not is_unspaced(segment.said.strip())
        for segment in segments
    )


def _passages(path: Path, segment: Stretch, place: str) -> Iterator[Passage]:
    """A segment's words, divided where the speaker changes. None if no word has a time."""
    parts = segment.parts()
    words = [part.timed(path, place) or part.said for part in parts]
    if not any(isinstance(word, Word) for word in words):
        return
    bounds = segment.timed(path, place)
    start_ms, end_ms = (bounds.start_ms, bounds.end_ms) if bounds else (0, None)
    timed = interpolated(words, start_ms, end_ms)
    # WhisperX strips the spaces by which the others tell a word from a piece of one.
    space = "" if any(part.said[0].isspace() for part in parts) else " "
    named = (part.speaker for part in (*parts, segment) if part.speaker is not None)
    given = (_name(part.speaker) for part in parts)
    _, *speakers = accumulate(
        given, lambda last, name: name or last, initial=_name(next(named, None))
    )
    pieces = zip(speakers, parts, timed, strict=True)
    for speaker, group in groupby(pieces, key=lambda piece: piece[0]):
        yield Passage(speaker, whole_words((space + part.said, word) for _, part, word in group))


def _name(speaker: str | int | None) -> str:
    return "" if speaker is None else one_line(str(speaker))
