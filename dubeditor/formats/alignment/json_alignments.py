"""Tell apart the alignments that are JSON, by their top-level keys."""

import re
from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Struct

from dubeditor.errors import FileError
from dubeditor.formats.alignment import gentle, whisper
from dubeditor.formats.alignment.textgrid import from_tiers
from dubeditor.formats.alignment.transcript import Transcript, is_silence, timed_word

MAX_CONTAINERS = 1_000_000  # objects and arrays

_KEY = re.compile(r'"(?:segments|word_segments|transcription|words|tiers)"\s*:')
_TTAL_KEY = re.compile(r'"events"\s*:')
# Python writes NaN for a missing number, though JSON has no such thing.
_NOT_A_NUMBER = re.compile(r'(?<!\\)":\s*(?:NaN|-?Infinity)(?=\s*[,}])')


class _Result(Struct):
    language: str | None = None


class _Whisper(Struct):
    segments: list[whisper.Stretch] | None = None
    transcription: list[whisper.Stretch] | None = None
    words: list[whisper.Stretch] | None = None
    word_segments: list[whisper.Stretch] | None = None
    language: str | None = None
    result: _Result = msgspec.field(default_factory=_Result)


class _Gentle(Struct):
    transcript: str
    words: list[gentle.Entry]


class _Tier(Struct):
    entries: list[tuple[float, float, str]]


class _Mfa(Struct):
    tiers: dict[str, _Tier]


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text) and _KEY.search(text) and not _TTAL_KEY.search(text))


def read(path: Path, text: str) -> Transcript:
    if text.count("{") + text.count("[") > MAX_CONTAINERS:
        raise FileError(path, f"it has more than the limit of {MAX_CONTAINERS:,} objects and lists")
    try:
        return _read(path, _NOT_A_NUMBER.sub('":null', text))
    except msgspec.DecodeError as error:
        raise FileError(path, f"the alignment cannot be read ({error})") from error
    except RecursionError as error:
        raise FileError(path, "the JSON is nested too deeply") from error


def _read(path: Path, text: str) -> Transcript:
    keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw]).keys()
    if "tiers" in keys:
        return _read_mfa(path, msgspec.json.decode(text, type=_Mfa))
    if keys >= {"transcript", "words"}:
        aligned = msgspec.json.decode(text, type=_Gentle)
        return gentle.read(path, aligned.transcript, aligned.words)
    heard = msgspec.json.decode(text, type=_Whisper, strict=False)
    segments = heard.segments or heard.transcription or []
    transcript = whisper.read(path, segments, heard.words or heard.word_segments or [])
    return replace(transcript, language=heard.language or heard.result.language)


def _read_mfa(path: Path, grid: _Mfa) -> Transcript:
    tiers = []
    for name, tier in grid.tiers.items():
        spoken = [entry for entry in tier.entries if not is_silence(entry[2])]
        place = f"tier {name[:30]}"
        words = [timed_word(path, label, start, end, place) for start, end, label in spoken]
        tiers.append((name, words))
    return from_tiers(tiers)
