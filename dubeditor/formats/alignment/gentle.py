"""Gentle's JSON: a transcript, and the place and time of each of its words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from dubeditor.errors import FileError
from dubeditor.formats.alignment.transcript import (
    Passage,
    Transcript,
    interpolated,
    timed_word,
    whole_words,
)
from dubeditor.script.utterance import Word


class Entry(Struct, rename="camel"):
    word: str = ""
    start: float | None = None
    end: float | None = None
    start_offset: int | None = None  # code points into the transcript; None if it lacks the word
    end_offset: int = 0


def read(path: Path, transcript: str, entries: Sequence[Entry]) -> Transcript:
    """A word that was not found in the audio is in the script only, at a guessed time."""
    placed = [entry for entry in entries if entry.start_offset is not None]
    texts = _punctuated(path, transcript, placed) if placed else [f" {e.word}" for e in entries]
    words: list[Word | str] = [
        text
        if entry.start is None or entry.end is None
        else timed_word(path, text, entry.start, entry.end, f"word {number}")
        for number, (entry, text) in enumerate(zip(placed or entries, texts, strict=True), 1)
    ]
    heard = [word for word in words if isinstance(word, Word)]
    if not heard:
        raise FileError(path, "none of its words was found in the audio")
    written = whole_words(zip(texts, interpolated(words, 0, None), strict=True))
    return Transcript([Passage("", heard)], [Passage("", written)])


def _punctuated(path: Path, transcript: str, entries: Sequence[Entry]) -> list[str]:
    """Each word with the marks around it and the space before it."""
    cuts = [0]
    for entry, following in pairwise(entries):
        start, end = entry.end_offset, following.start_offset or 0
        if not cuts[-1] <= start <= end <= len(transcript):
            raise FileError(path, f"“{following.word[:30]}” is not where the transcript has it")
        # What touches the next word after a space opens it: a quotation mark or "¿".
        opening = re.match(r"\S*\s", transcript[start:end][::-1])
        cuts.append(end - opening.end() if opening else end)
    return [transcript[start:end] for start, end in pairwise([*cuts, len(transcript)])]
