"""NIST's CTM: a word a line, with its recording, channel, start and duration."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.alignment.transcript import (
    Passage,
    Transcript,
    check_word_count,
    in_order,
    is_silence,
    timed_word,
)
from dubeditor.formats.options import SeveralTracksError
from dubeditor.script.utterance import Word

_NUMBER = r"-?(?:\d++(?:[.,]\d*+)?|\.\d++)(?:[eE][-+]?\d++)?"
_ROW = re.compile(rf"(\S++)\s++(\S++)\s++({_NUMBER}|\*)\s++({_NUMBER}|\*)\s++(\S++)(.*)")
_PRONUNCIATION = re.compile(r"(?<=\w)\(\d\)$")  # "the(2)"


def recognises(text: str) -> bool:
    """Strict, since a line of plain text can have numbers in the same places."""
    row = _ROW.fullmatch(next(_lines(text[:10_000]), (0, ""))[1])
    return bool(row and "." in row[3] and "." in row[4] and not re.match(r"\s*[^\s\d-]", row[6]))


def read(path: Path, text: str, track: int | None) -> Transcript:
    """`track` chooses among several recordings. Several channels are as many speakers."""
    check_word_count(path, text.count("\n"))
    recordings: defaultdict[str, defaultdict[str, list[Word]]]
    recordings = defaultdict(lambda: defaultdict(list))
    for recording, channel, word in _words(path, text):
        recordings[recording][channel].append(word)
    names = list(recordings)
    if not names:
        return Transcript([], [])
    if len(names) == 1:
        track = 0
    elif track is None or not 0 <= track < len(names):
        listed = ", ".join(names[:10]) + (", …" if len(names) > 10 else "")
        raise SeveralTracksError(
            path, f"choose one of its recordings as the track: {listed}", names
        )
    channels = recordings[names[track]]
    passages = [
        Passage(channel if len(channels) > 1 else "", in_order(words))
        for channel, words in channels.items()
    ]
    return Transcript(passages, passages)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(";;"):
            yield number, line


def _words(path: Path, text: str) -> Iterator[tuple[str, str, Word]]:
    alternative = False  # after the first of several readings
    for number, line in _lines(text):
        place = f"line {number}"
        row = _ROW.fullmatch(line)
        if row and row[5].upper() in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            alternative = row[5].upper() == "<ALT>"
        elif row and (alternative or is_silence(row[5])):
            continue
        elif row is None or "*" in (row[3], row[4]):
            raise FileError(path, "expected a recording, channel, start, duration and word", place)
        else:
            start, duration = (float(time.replace(",", ".")) for time in (row[3], row[4]))
            word = timed_word(path, _PRONUNCIATION.sub("", row[5]), start, start + duration, place)
            yield row[1], row[2], word
