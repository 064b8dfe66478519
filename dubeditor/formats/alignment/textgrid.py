"""Praat TextGrid, long and short, and the tiers of any aligner."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.alignment.transcript import (
    MAX_SECONDS,
    Passage,
    Transcript,
    in_order,
    is_silence,
    one_line,
    timed_word,
)
from dubeditor.script.utterance import PAUSE_MS, Word
from dubeditor.script.wording import width

Tier = tuple[str, list[Word]]

MAX_INTERVALS = 1_000_000

_HEADER = re.compile(r'"ooTextFile[^"]*"[^"]*"TextGrid"')
# The long form only puts labels before the values of the short one, so skipping them reads both.
_VALUE = re.compile(
    r"""  "(?P<text>(?:[^"]++|"")*+)" | ![^\n]*
        | (?<![^\s=])(?P<number>[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?)(?!\S)
    """,
    re.VERBOSE,
)
_WORD_TIER = re.compile(r"(?:(.*?) ?[-_:] ?)?\"?(?:words?|ort(?:-mau)?)\"?", re.IGNORECASE)
_PHONE_TIER = re.compile(r"(?<![a-z])(?:phon|syll)", re.IGNORECASE)
_PHRASE_TIER = re.compile(
    r"(?:(.*?) ?[-_:] ?)?\"?(?:utt(?:erance)?|phrase|sentence|transcript(?:ion)?|text)s?\"?",
    re.IGNORECASE,
)
_ASIDE_TIER = re.compile(
    r"\b(?:notes?|comments?|translations?|gloss(?:es)?)\b|^(?:mau|mas|kan(?:-mau)?)$", re.IGNORECASE
)


def recognises(text: str) -> bool:
    return _HEADER.search(text[:1000]) is not None


def read(path: Path, text: str) -> Transcript:
    return from_tiers(_Values(path, text).tiers())


def from_tiers(tiers: Sequence[Tier]) -> Transcript:
    tiers = [(one_line(name[:200]), in_order(words)) for name, words in tiers if words]
    words, phrases = _named(tiers, _WORD_TIER), _named(tiers, _PHRASE_TIER)
    phrases = [tier for tier in phrases if words == [] or not _holds_words(tier[1])]
    others = [
        (name, labels)
        for name, labels in tiers
        if not (_PHONE_TIER.search(name) and _holds_words(labels)) and not _ASIDE_TIER.search(name)
    ]
    if not words and any(not _holds_words(labels) for _, labels in others) and not phrases:
        # A tier for each speaker, of whom some may only ever say a word at a time.
        phrases = _by_speaker([tier for tier in others if not _runs_on(tier[1])])
        others = [tier for tier in others if _runs_on(tier[1])]
    words = words or _by_speaker([tier for tier in others if _holds_words(tier[1])])
    aligned = [Passage(*tier) for tier in words]
    written = [Passage(speaker, [label]) for speaker, labels in phrases for label in labels]
    is_words = all(_runs_on(labels) for _, labels in phrases)
    return Transcript(aligned, aligned if is_words else written)


def _named(tiers: Sequence[Tier], kind: re.Pattern[str]) -> list[Tier]:
    """The tiers that are named for a kind, by their speakers."""
    speakers: dict[str, list[Word]] = {}
    for name, labels in tiers:
        if match := kind.fullmatch(name):
            speakers.setdefault(match[1] or "", []).extend(labels)
    return [(speaker, in_order(labels)) for speaker, labels in speakers.items()]


def _by_speaker(tiers: list[Tier]) -> list[Tier]:
    """A lone tier is as likely named for its content as for a speaker."""
    return [("", tiers[0][1])] if len(tiers) == 1 else tiers


def _holds_words(labels: Sequence[Word]) -> bool:
    phrases = sum(" " in label.text or width(label.text) > len(label.text) + 4 for label in labels)
    return 2 * phrases < len(labels)


def _runs_on(labels: Sequence[Word]) -> bool:
    """Whether a tier is speech word by word, as opposed to a speaker's few short lines."""
    close = sum(later.start_ms - label.end_ms < PAUSE_MS for label, later in pairwise(labels))
    return _holds_words(labels) and 2 * close >= len(labels)


class _Values:
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._source = text
        self._values = (value for value in _VALUE.finditer(text) if value.lastgroup)
        self._position = self._items = 0

    def tiers(self) -> list[Tier]:
        if not recognises(self._source):
            raise FileError(self._path, "this is not a TextGrid saved as a text file")
        for kind in ("text", "text", "number", "number"):
            self._next(kind)
        if "<absent>" in self._source[:1000]:
            return []
        return [self._tier() for _ in range(self._count())]

    def _tier(self) -> Tier:
        kind, name = self._text(), self._text()
        self._number()
        self._number()
        words = []
        for _ in range(self._count()):
            start = self._number()
            end = self._number() if kind == "IntervalTier" else None
            text = self._text()
            if end is not None and end < start:
                raise self._error("an interval ends before it starts")
            if end is not None and end > 0 and not is_silence(text):
                words.append(timed_word(self._path, text, start, end, ""))
        return name, words

    def _text(self) -> str:
        return self._next("text").replace('""', '"')

    def _count(self) -> int:
        count = max(int(self._number()), 0)
        self._items += count
        if self._items > MAX_INTERVALS:
            raise self._error(f"there are more than the limit of {MAX_INTERVALS:,} intervals")
        return count

    def _number(self) -> float:
        number = float(self._next("number"))
        if abs(number) > MAX_SECONDS:
            raise self._error("the number is too large")
        return number

    def _next(self, kind: str) -> str:
        value = next(self._values, None)
        if value is None:
            raise FileError(self._path, "the TextGrid breaks off before its end")
        self._position = value.start()
        if value.lastgroup != kind:
            raise self._error(f"expected a {kind} here or just above")
        return value[kind]

    def _error(self, cause: str) -> FileError:
        line = self._source.count("\n", 0, self._position) + 1
        return FileError(self._path, cause, f"line {line}")
