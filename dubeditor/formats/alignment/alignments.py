"""Read a word alignment in whichever format it is."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.alignment import ctm, json_alignments, textgrid, word_tables
from dubeditor.formats.alignment.transcript import Transcript, check_length, check_word_count
from dubeditor.formats.files import check_cue_count, read_text
from dubeditor.formats.options import ReadOptions
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.alignment import Alignment

_OWN_SUFFIXES = (".textgrid", ".ctm")
ALIGNMENT_SUFFIXES = (*_OWN_SUFFIXES, ".json", ".csv")

# Keys and headers are ASCII, so a code page that takes any byte will do to find them.
_ANY_BYTE = ("iso8859-1",)


def is_alignment(path: Path) -> bool:
    """By content, where other kinds of file have the same suffix."""
    if path.suffix.lower() in _OWN_SUFFIXES:
        return True
    try:
        text = read_text(path, _ANY_BYTE, notices=[])
    except FileError:
        return False
    return any(kind.recognises(text) for kind in (textgrid, json_alignments, word_tables, ctm))


def declared_language(path: Path) -> str | None:
    """The language that a recogniser says it heard, in its own words."""
    with suppress(FileError):
        if path.suffix.lower() == ".json":
            return _read(path, _ANY_BYTE, ReadOptions()).language
    return None


def read_alignment(path: Path, code_pages: Sequence[str], options: ReadOptions) -> Alignment:
    """Empty if the file times whole phrases only."""
    return _read(path, code_pages, options).alignment()


def read_as_script(
    path: Path, code_pages: Sequence[str], options: ReadOptions
) -> tuple[list[Cue], Alignment]:
    """A cue for each sentence or breath, and the words to match to them."""
    transcript = _read(path, code_pages, options)
    cues = transcript.cues()
    if not cues:
        raise FileError(path, "the alignment has no timed words or phrases")
    check_cue_count(path, len(cues))
    return cues, transcript.alignment()


def _read(path: Path, code_pages: Sequence[str], options: ReadOptions) -> Transcript:
    text = read_text(path, code_pages, [], options.encoding)
    suffix = path.suffix.lower()
    if textgrid.recognises(text):
        transcript = textgrid.read(path, text)
    elif json_alignments.recognises(text):
        transcript = json_alignments.read(path, text)
    elif word_tables.recognises(text):
        transcript = word_tables.read(path, text)
    elif suffix == ".ctm" or ctm.recognises(text):
        transcript = ctm.read(path, text, options.track)
    else:
        kinds = "a TextGrid saved as text, Whisper, Gentle or MFA JSON, CTM, or Proscript CSV"
        raise FileError(path, f"this is not a word alignment ({kinds})")
    _check_limits(path, transcript)
    return transcript


def _check_limits(path: Path, transcript: Transcript) -> None:
    check_word_count(path, sum(len(passage.words) for passage in transcript.aligned))
    for passage in (*transcript.aligned, *transcript.written):
        for word in passage.words:
            check_length(path, word.text, word.start_ms)
