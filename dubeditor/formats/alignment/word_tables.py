"""Alignments as tables: Proscript's (the HEROes corpus) and the Montreal Forced Aligner's."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.alignment.textgrid import from_tiers
from dubeditor.formats.alignment.transcript import (
    Passage,
    Transcript,
    check_word_count,
    is_silence,
    one_line,
    timed_word,
)
from dubeditor.script.utterance import Word

_MFA = {"begin", "end", "label", "type"}
_SIGNATURES = (
    _MFA,
    {"word", "start_time", "end_time"},
    {"word", "pause_before"},
    {"word", "punctuation_before"},
    {"id", "start_time", "end_time", "speaker_id", "transcript"},
    {"id", "start_time", "end_time", "spk_id", "transcript"},
)
_TITLE_LINES = 20
_MAX_COLUMNS = 100


@dataclass(frozen=True, slots=True)
class _Header:
    line: int  # from 1
    separator: str
    columns: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Row:
    path: Path
    line: int
    columns: dict[str, int]
    cells: Sequence[str]
    speaker: str = ""

    def __getitem__(self, name: str) -> str:
        column = self.columns.get(name, len(self.cells))
        return self.cells[column].strip() if column < len(self.cells) else ""

    def seconds(self, name: str) -> float:
        try:
            return float(self[name].replace(",", "."))
        except ValueError as error:
            cause = f"{name} is “{self[name][:30]}”, which is not a number of seconds"
            raise FileError(self.path, cause, f"line {self.line}") from error

    def word(self, text: str, start: str, end: str) -> Word:
        times = self.seconds(start), self.seconds(end)
        return timed_word(self.path, text, *times, f"line {self.line}")


def recognises(text: str) -> bool:
    return _header(text) is not None


def read(path: Path, text: str) -> Transcript:
    header = _header(text)
    if header is None:
        raise FileError(path, "the table has no header that names its words and times")
    check_word_count(path, text.count("\n"))
    rows = list(_with_speakers(_rows(path, text, header)))
    if header.columns.keys() >= _MFA:
        return _read_mfa(rows)
    if not header.columns.keys() >= {"start_time", "end_time"}:
        raise FileError(path, "this Proscript file has no start and end times")
    if "word" in header.columns:
        return _read_proscript(path, [row for row in rows if row["word"] not in ("", "<END>")])
    phrases = [(row.speaker, row.word(row["transcript"], "start_time", "end_time")) for row in rows]
    return Transcript([], [Passage(speaker, [phrase]) for speaker, phrase in phrases])


def _header(text: str) -> _Header | None:
    for number, line in enumerate(text[:20_000].split("\n")[:_TITLE_LINES], 1):
        for separator in "|,;\t":
            names = ["_".join(name.strip('" ').lower().split()) for name in line.split(separator)]
            if any(signature <= set(names) for signature in _SIGNATURES):
                return _Header(number, separator, {name: i for i, name in enumerate(names)})
    return None


def _rows(path: Path, text: str, header: _Header) -> Iterator[_Row]:
    body = "".join(text.split("\n", header.line)[header.line :])
    if any(line.count(header.separator) >= _MAX_COLUMNS for line in body.split("\n")):
        raise FileError(path, f"the table has more than the limit of {_MAX_COLUMNS} columns")
    reader = csv.reader(
        io.StringIO(body), delimiter=header.separator, skipinitialspace=True, strict=True
    )
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield _Row(path, header.line + reader.line_num, header.columns, cells)
    except csv.Error as error:
        place = f"line {header.line + reader.line_num}"
        raise FileError(path, f"the table cannot be read ({error})", place) from error


def _with_speakers(rows: Iterable[_Row]) -> Iterator[_Row]:
    """Each as the name was first written, whatever its case further down."""
    names = {"none": ""}
    for row in rows:
        name = one_line(row["speaker"] or row["speaker_id"] or row["spk_id"])
        name = "" if name == "NA" else name  # Proscript's missing value; "Na" is a name
        yield replace(row, speaker=names.setdefault(name.casefold().rstrip("."), name))


def _read_mfa(rows: Sequence[_Row]) -> Transcript:
    # MFA names a lone speaker after the folder that the recording was in.
    several = len({row.speaker for row in rows}) > 1
    tiers: defaultdict[str, list[Word]] = defaultdict(list)
    for row in rows:
        kind = row["type"].lower().removesuffix("s")
        if kind not in ("word", "phone", "utterance"):
            cause = f"the type is “{row['type'][:30]}”, not words, phones or utterances"
            raise FileError(row.path, cause, f"line {row.line}")
        if kind != "phone" and not is_silence(row["label"]):
            name = f"{row.speaker} - {kind}" if several else kind
            tiers[name].append(row.word(row["label"], "begin", "end"))
    return from_tiers(list(tiers.items()))


def _read_proscript(path: Path, rows: Sequence[_Row]) -> Transcript:
    # A file cut from a film counts from its segment's start, and has the film's times beside.
    real = any(row["real_end_time"] and row.seconds("real_end_time") > 0 for row in rows)
    times = ("real_start_time", "real_end_time") if real else ("start_time", "end_time")
    passages = [
        Passage(speaker, [row.word(_punctuated(row), *times) for row in group])
        for (_, speaker), group in groupby(rows, lambda r: (r["id"].rpartition(".")[0], r.speaker))
    ]
    if sum(passage.words[0].start_ms == 0 for passage in passages) > 1:
        raise FileError(path, "its segments each count from zero, so their place is unknown")
    return Transcript(passages, passages)


def _punctuated(row: _Row) -> str:
    return row["punctuation_before"] + row["word"] + row["punctuation_after"]
