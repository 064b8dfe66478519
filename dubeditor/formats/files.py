"""Text in and out of files, and the limits on what is read."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import chardet

from dubeditor.errors import FileError

MAX_FILE_BYTES = 32 * 2**20
MAX_LINES = 2_000_000
MAX_CUES = 50_000
MAX_CUE_CHARACTERS = 5_000
TOO_LONG = f"is longer than the limit of {MAX_CUE_CHARACTERS:,} characters"
MAX_HOURS = 1_000

# Control characters other than white space, soft hyphens, zero-width spaces, and the
# byte-order marks that are left where files were joined.
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")


def read_text(
    path: Path, code_pages: Sequence[str], notices: list[str], encoding: str | None = None
) -> str:
    """The file's text, with "\\n" for every line end.

    `code_pages` are its language's; `encoding` is the user's choice, if they made one.
    """
    data = read_bytes(path)
    codec = encoding or detect_encoding(path, data, code_pages)
    try:
        text = data.decode(codec)
    except LookupError as error:
        raise FileError(path, f"“{codec}” is not the name of an encoding") from error
    except UnicodeError as error:
        cause = "its encoding is not one of the source language's; save it as UTF-8"
        raise FileError(path, f"it is not in {codec}" if encoding else cause) from error
    if not encoding and not codec.startswith("utf") and not data.isascii():
        notices.append(f"{path.name}: not saved as Unicode, so read as {codec}")
    # Windows turns "\r\n" into "\r\r\n" when a file is converted twice.
    text = re.sub(r"\r{1,2}\n|\r", "\n", clean(text))
    if not text.strip():
        raise FileError(path, "the file is empty")
    if text.count("\n") > MAX_LINES:
        raise FileError(path, f"the file has more than the limit of {MAX_LINES:,} lines")
    return text


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror})") from error
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return data


def detect_encoding(path: Path, data: bytes, code_pages: Sequence[str]) -> str:
    guesses = chardet.detect_all(
        data,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *code_pages],
        no_match_encoding=code_pages[0],
        compat_names=False,
    )
    # Related code pages often tie on a short file.
    best = max(guesses, key=lambda guess: (guess["confidence"], guess["encoding"] == code_pages[0]))
    if (encoding := best["encoding"]) is None:
        raise FileError(path, "this is not a text file")
    return encoding


def clean(text: str) -> str:
    """Without invisible characters, and with each accent on its letter."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def check_cue_count(path: Path, count: int) -> None:
    if count > MAX_CUES:
        raise FileError(path, f"the script has more than the limit of {MAX_CUES:,} cues")


def check_cue_length(path: Path, text: str, line: int) -> None:
    if len(text) > MAX_CUE_CHARACTERS:
        raise FileError(path, f"the text {TOO_LONG}", f"line {line}")


def check_end(path: Path, start_ms: int, end_ms: int, cue: int, line: int | None = None) -> None:
    place = f"line {line}" if line else ""
    if end_ms < start_ms:
        raise FileError(path, f"cue {cue} ends before it starts", place)
    if end_ms > MAX_HOURS * 3_600_000:
        raise FileError(path, f"cue {cue} ends past the limit of {MAX_HOURS:,} hours", place)
