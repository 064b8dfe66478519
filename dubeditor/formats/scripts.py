"""Read a script in whichever format it is."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats import ass, srt, txt, vtt
from dubeditor.formats.files import read_text
from dubeditor.script.cue import Cue

SCRIPT_SUFFIXES = (".srt", ".vtt", ".webvtt", ".ass", ".ssa", ".txt")

Reader = Callable[[Path, str, list[str]], list[Cue]]  # adds its notices to the list

_TIMING_LINE = re.compile(r"^[ \t]*\d+:\d\d[\d:,.]* ?-+> ?\d+:\d\d[:,.]\d", re.MULTILINE)


def read_cues(path: Path, code_pages: Sequence[str]) -> tuple[list[Cue], list[str]]:
    """The cues that show something, by their start, and notices about what was repaired."""
    notices: list[str] = []
    text = read_text(path, code_pages, notices)
    cues = [cue for cue in _reader_for(path, text)(path, text, notices) if cue.text]
    if not cues:
        raise FileError(path, "no timed cues found; a script without times must be a .txt file")
    return sorted(cues, key=lambda cue: cue.start_ms), notices


def _reader_for(path: Path, text: str) -> Reader:
    """The content decides. Only plain text, which could be anything, also needs its name."""
    if vtt.recognises(text):
        return vtt.read
    if ass.recognises(text):
        return ass.read
    if path.suffix.lower() == ".txt" and not _TIMING_LINE.search(text):
        return txt.read
    return srt.read
