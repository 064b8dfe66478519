"""Read a script in whichever format it is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import read_text
from dubeditor.formats.reading import LATE_MS, Reading
from dubeditor.formats.subtitles import ass, srt, ttal, ttml, txt, vtt
from dubeditor.formats.table import delimited
from dubeditor.formats.tables import TABLE_SUFFIXES, read_table
from dubeditor.script.cue import Cue

SUBTITLE_SUFFIXES = (".srt", ".vtt", ".webvtt", ".ass", ".ssa", ".ttml", ".dfxp")
_XML_SUFFIXES = (".ttml", ".dfxp", ".dapt", ".xml")
# These can name their languages, or hold a translation beside the source.
RICH_SUFFIXES = (*_XML_SUFFIXES, ".ttal", ".json", *TABLE_SUFFIXES)
SCRIPT_SUFFIXES = tuple(dict.fromkeys((*SUBTITLE_SUFFIXES, ".txt", *RICH_SUFFIXES)))

Reader = Callable[[str, Reading], list[Cue]]

_TIMING_LINE = re.compile(r"^[ \t]*\d+:\d\d[\d:;,.]* ?-+> ?\d+:\d\d[:,.]\d", re.MULTILINE)


def read_file(reading: Reading, code_pages: Sequence[str]) -> list[Cue]:
    """The cues that show something, by their start. All else that it says is left in `reading`."""
    path, options = reading.path, reading.options
    if path.suffix.lower() in TABLE_SUFFIXES:
        return read_table(reading, code_pages)
    decoding: list[str] = []
    text = read_text(path, code_pages, decoding, options.encoding)
    reader = _reader_for(path, text)
    if reader is txt.read and (options.columns or delimited.recognises(text)):
        return read_table(reading, code_pages)
    reading.notices += decoding
    cues = [cue for cue in reader(text, reading) if cue.text]
    # A dubbing script may be valid, and still only list its cast.
    if not cues and reader not in (ttml.read, ttal.read):
        raise FileError(path, "no timed cues found; a script without times must be a .txt file")
    return _from_first_frame(sorted(cues, key=lambda cue: cue.start_ms), reading)


def _reader_for(path: Path, text: str) -> Reader:
    """The content decides. Only plain text, which could be anything, also needs its name."""
    suffix = path.suffix.lower()
    for module in (ttml, ttal, vtt, ass):
        if module.recognises(text):
            reader: Reader = module.read
            return reader
    if _TIMING_LINE.search(text):
        return srt.read
    if suffix in _XML_SUFFIXES:
        return ttml.read
    if suffix == ".ttal":
        return ttal.read
    if suffix == ".json":
        raise FileError(path, "this JSON is neither a TTAL script nor a known kind of alignment")
    return txt.read if suffix == ".txt" else srt.read


def _from_first_frame(cues: list[Cue], reading: Reading) -> list[Cue]:
    """Editing suites also write the timeline's start into times that count no frames."""
    offset = reading.clock_start_ms() if reading.start_timecode is None else 0
    if not cues or not LATE_MS <= offset <= cues[0].start_ms:
        return cues
    return [replace(c, start_ms=c.start_ms - offset, end_ms=c.end_ms - offset) for c in cues]
