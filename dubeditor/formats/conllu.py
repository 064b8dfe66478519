"""CoNLL-U, in which Universal Dependencies and most taggers write analysed text."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dubeditor.errors import FileError
from dubeditor.formats.files import clean

_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")  # a word, a range of words, or an empty node
_COLUMNS = 10
_NONE = ("_", "")


class Word(NamedTuple):
    """What the file leaves open is empty."""

    form: str
    lemma: str
    pos: str
    features: tuple[str, ...]  # such as "Number=Sing", sorted


def read_sentences(path: Path, text: str) -> list[list[Word]]:
    """The words as they are written: "del" is one, with the lemma "de+el"."""
    word_of = cache(_word)  # most words recur, and can share their memory
    sentences: list[list[Word]] = []
    parts = range(0)  # the numbers of those that a range still awaits
    for first, last, fields in _rows(path, text):
        word = word_of(*fields)
        if not last and first in parts:
            sentences[-1][-1] = _with_part(sentences[-1][-1], word)
            parts = range(first + 1, parts.stop)
            continue
        if first == 1 or not sentences:
            sentences.append([])
        sentences[-1].append(Word(word.form, "", "", ()) if last else word)
        parts = range(first, last + 1)
    if not any(word.pos for words in sentences for word in words):
        raise FileError(path, "no word in it has a part of speech; run a tagger on it first")
    return sentences


def _rows(path: Path, text: str) -> Iterator[tuple[int, int, list[str]]]:
    """A word's number, the end of its range or 0, and its columns from FORM to FEATS."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        line = clean(found[1]).strip(" ")
        if not line.strip() or line.startswith("#"):
            continue
        fields, place = [field.strip() for field in line.split("\t")], f"line {number}"
        if len(fields) < _COLUMNS or any(fields[_COLUMNS:]):
            cause = f"CoNLL-U has {_COLUMNS} columns between tabs, and this line has {len(fields)}"
            raise FileError(path, cause, place)
        if not (identity := _ID.fullmatch(fields[0])):
            raise FileError(path, f"“{fields[0][:20]}” is not a word's number", place)
        if not fields[1]:
            raise FileError(path, "the word's form is empty", place)
        if identity[2] != ".":
            yield int(identity[1]), int(identity[3] or 0), fields[1:6]


def _word(form: str, lemma: str, universal: str, own: str, features: str) -> Word:
    """A tagger without the universal tags has its own in XPOS."""
    pos = next((tag for tag in (universal, own) if tag not in _NONE), "")
    listed = () if features in _NONE else tuple(sorted(features.split("|")))
    return Word(form, "" if lemma in _NONE else lemma, pos, listed)


def _with_part(whole: Word, part: Word) -> Word:
    lemma = "+".join(filter(None, (whole.lemma, part.lemma)))
    pos = "+".join(filter(None, (whole.pos, part.pos)))
    return Word(whole.form, lemma, pos, whole.features + part.features)
