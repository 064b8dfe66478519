"""A corpus as plain text: a sentence a line, and two files side by side."""

import gzip
import lzma
import math
import re
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, MAX_FILE_BYTES, clean, detect_encoding
from dubeditor.formats.tmx import Pair
from dubeditor.speech.languages import language

MAX_CORPUS_BYTES = 512 * 2**20  # of one file, unpacked
MAX_PAIRS = 5_000_000
UNPACKERS: dict[str, Callable[[Path, str], Any]] = {".gz": gzip.open, ".xz": lzma.open}

_LINE_END = re.compile(r"\r{0,2}\n|\r")  # str.splitlines knows more, and would shift one side
_TAIL = 50  # lines that show whether two files are still in step at their end


def read_lines(path: Path, code: str, notices: list[str]) -> list[str]:
    """Of a text in that language, the empty ones included."""
    lines = _LINE_END.split(read_decoded(path, code, notices), MAX_PAIRS)
    if len(lines) > MAX_PAIRS and lines[-1].strip():
        raise FileError(path, f"the file has more than the limit of {MAX_PAIRS:,} lines")
    for at, line in enumerate(lines):
        lines[at] = " ".join(clean(line).split())
    if not any(lines):
        raise FileError(path, "the file is empty")
    return lines if lines[-1] else lines[:-1]


def pair_lines(
    source_path: Path, target_path: Path, source: str, target: str, notices: list[str]
) -> list[Pair]:
    sources = read_lines(source_path, source, notices)
    targets = read_lines(target_path, target, notices)
    counts = _count(sources), _count(targets)
    if counts[0] != counts[1]:
        if len(sources) - sources.count("") == len(targets) - targets.count(""):
            sources, targets = list(filter(None, sources)), list(filter(None, targets))
        elif len(sources) != len(targets) or not _in_step(sources, targets):
            cause = f"it has {counts[0]} lines and {target_path} has {counts[1]}"
            raise FileError(source_path, f"{cause}; each line must face its translation")
    rows = [row for row in zip(sources, targets, strict=False) if any(row)]
    pairs = [row for row in rows if all(0 < len(text) <= MAX_CUE_CHARACTERS for text in row)]
    if skipped := len(rows) - len(pairs):
        notices.append(
            f"{source_path.name}: skipped {skipped:,} of {len(rows):,} lines that are empty in one "
            f"of the two files, or longer than {MAX_CUE_CHARACTERS:,} characters"
        )
    return pairs


def _count(lines: Sequence[str]) -> int:
    """Up to the last with text."""
    return len(lines) - next(at for at, line in enumerate(reversed(lines)) if line)


def _in_step(sources: Sequence[str], targets: Sequence[str]) -> bool:
    """Whether empty lines at one file's end are untranslated, or only hide that it lost a line.

    A translation is about as long as its source, so the lengths of the last lines tell.
    """

    def discord(source_end: int, target_end: int) -> float:
        rows = zip(sources[:source_end][-tail:], targets[:target_end][-tail:], strict=True)
        return sum(abs(math.log((len(first) + 1) / (len(second) + 1))) for first, second in rows)

    ends = _count(sources), _count(targets)
    tail = min(*ends, _TAIL)
    return discord(min(ends), min(ends)) < discord(*ends)


def read_decoded(path: Path, code: str, notices: list[str]) -> str:
    data = _unpacked(path)
    # ASCII says nothing of the encoding, and an English file may go on in it for long.
    blocks = (data[at : at + MAX_FILE_BYTES] for at in range(0, len(data), MAX_FILE_BYTES))
    sample = next((block for block in blocks if not block.isascii()), data[:MAX_FILE_BYTES])
    codec = detect_encoding(path, sample, language(code).code_pages)
    if not codec.startswith("utf") and not sample.isascii():
        notices.append(f"{path.name}: not saved as Unicode, so read as {codec}")
    try:
        return data.decode(codec)
    except UnicodeError as error:
        raise FileError(path, f"only part of it is in {codec}; save it as UTF-8") from error


def _unpacked(path: Path) -> bytes:
    try:
        with UNPACKERS.get(path.suffix.lower(), Path.open)(path, "rb") as file:
            data: bytes = file.read(MAX_CORPUS_BYTES + 1)
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError) as error:
        raise FileError(path, "cannot be unpacked; it is damaged or incomplete") from error
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror})") from error
    if len(data) > MAX_CORPUS_BYTES:
        raise FileError(path, f"its text is larger than the limit of {MAX_CORPUS_BYTES >> 20} MB")
    return data
