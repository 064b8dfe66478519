"""Praat TextGrid, long and short, as a word alignment."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import read_text
from dubeditor.script.cue_text.alignment import Alignment
from dubeditor.script.utterance import Word

Tier = tuple[str, list[Word]]

# The long form only puts labels before the values of the short one, so skipping them reads both.
_VALUE = re.compile(
    r"""  "(?P<text>(?:[^"]++|"")*+)" | ![^\n]*
        | (?<![^\s=])(?P<number>[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?)(?!\S)
    """,
    re.VERBOSE,
)
_WORD_TIER = re.compile(r"(?:(.*?) ?[-_:] ?)?\"?(?:words?|ort(?:-mau)?)\"?", re.IGNORECASE)
_PHONE_TIER = re.compile(r"phon|syll|^mau$|^kan", re.IGNORECASE)
_SILENCE = re.compile(r"sil|sp|<eps>|<sil>|<p:>|\{\w+\}|\[(?!bracketed)\w+\]|\W*")
_LONGEST_S = 1000 * 3600


def read(path: Path, code_pages: Sequence[str]) -> Alignment:
    """Empty if no tier holds words."""
    tiers = _Values(path, read_text(path, code_pages, notices=[])).tiers()
    named = [(_WORD_TIER.fullmatch(name[:200]), words) for name, words in tiers]
    chosen = [(match[1] or "", words) for match, words in named if match]
    if not chosen:
        chosen = [tier for tier in tiers if _holds_words(*tier)]
        if len(chosen) == 1:  # a lone tier is as likely named for its content as for a speaker
            chosen = [("", chosen[0][1])]
    speakers: defaultdict[str, list[Word]] = defaultdict(list)
    for speaker, words in chosen:
        speakers[speaker] += words
    return {
        speaker: sorted(set(words), key=lambda word: (word.start_ms, word.end_ms, word.text))
        for speaker, words in speakers.items()
        if words
    }


def _holds_words(name: str, words: list[Word]) -> bool:
    phrases = sum(" " in word.text for word in words)
    return 2 * phrases < len(words) and not _PHONE_TIER.search(name)


class _Values:
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._source = text
        self._values = (value for value in _VALUE.finditer(text) if value.lastgroup)
        self._position = 0

    def tiers(self) -> list[Tier]:
        header = re.search(r'"ooTextFile[^"]*"[^"]*"TextGrid"', self._source[:1000])
        if header is None:
            raise FileError(self._path, "this is not a TextGrid saved as a text file")
        for kind in ("text", "text", "number", "number"):
            self._next(kind)
        if "<absent>" in self._source[:1000]:
            return []
        return [self._tier() for _ in range(int(self._number()))]

    def _tier(self) -> Tier:
        kind, name = self._text(), self._text()
        self._number()
        self._number()
        words = []
        for _ in range(int(self._number())):
            start = self._number()
            end = self._number() if kind == "IntervalTier" else None
            text = self._text()
            if end is not None and end < start:
                raise self._error("an interval ends before it starts")
            if end is not None and end > 0 and not _SILENCE.fullmatch(text):
                words.append(Word(text, round(max(start, 0) * 1000), round(end * 1000)))
        return name, words

    def _text(self) -> str:
        return " ".join(self._next("text").replace('""', '"').split())

    def _number(self) -> float:
        number = float(self._next("number"))
        if abs(number) > _LONGEST_S:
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
