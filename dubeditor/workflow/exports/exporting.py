"""Write an episode's dubs to a file."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dubeditor.errors import DubError, FileError
from dubeditor.fit.line import Line
from dubeditor.formats.draft import write_atomically
from dubeditor.formats.subtitles import srt, txt
from dubeditor.formats.subtitles.tags import voice_tag
from dubeditor.formats.writers import ass, dapt, vtt
from dubeditor.formats.writers.events import DubbingScript, dubbing_script
from dubeditor.formats.writers.sheets import write_csv, write_xlsx
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.dubbing import Dubs, dubbed_cues, dubbed_lines
from dubeditor.script.pause_marks import without_marks
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.speech.languages import language
from dubeditor.workflow.adaptation import Adaptation, one_line
from dubeditor.workflow.exports.apart import made_apart
from dubeditor.workflow.inputs.opening import Inputs, read_script
from dubeditor.workflow.inputs.resuming import Difference, difference
lazy from dubeditor.formats.writers import docx, pdf
lazy from dubeditor.workflow.exports.rendering import renderer

Progress = Callable[[float], None]  # hears the share that is done, and cancels by raising


@dataclass(frozen=True, slots=True)
class _Delivery:
    script: Script
    dubs: Dubs  # with their pause marks, which only those who record the dub are to see
    title: str
    character: str | None

    @property
    def unmarked(self) -> Dubs:
        return {key: without_marks(text) for key, text in self.dubs.items()}

    def cues(self) -> list[Cue]:
        return dubbed_cues(self.script, self.unmarked, voice_tag)

    def lines(self) -> list[str]:
        return dubbed_lines(self.script, self.unmarked)

    def events(self) -> DubbingScript:
        return dubbing_script(self.script, self.dubs, self.title, self.character)

    def unmarked_events(self) -> DubbingScript:
        return dubbing_script(self.script, self.unmarked, self.title, self.character)


@dataclass(frozen=True, slots=True)
class _Writer:
    name: str
    write: Callable[[_Delivery], bytes]
    per_character: bool = False


# Their libraries are slow to import, so these two wait until they are needed.
def _docx(delivery: _Delivery) -> bytes:
    return docx.write(delivery.events())


def _pdf(delivery: _Delivery) -> bytes:
    return pdf.write(delivery.events())


_DAPT = _Writer("DAPT dubbing script", lambda it: dapt.write(it.unmarked_events()))
_WRITERS = {
    ".srt": _Writer("SubRip subtitles", lambda it: srt.write(it.cues())),
    ".vtt": _Writer("WebVTT subtitles", lambda it: vtt.write(it.cues())),
    ".ass": _Writer("ASS subtitles", lambda it: ass.write(it.cues())),
    ".docx": _Writer("Recording script for Word", _docx, per_character=True),
    ".pdf": _Writer("Recording script as PDF", _pdf, per_character=True),
    ".xlsx": _Writer("Dialogue list for Excel", lambda it: write_xlsx(it.events()), True),
    ".csv": _Writer("Dialogue list as CSV", lambda it: write_csv(it.events()), True),
    ".xml": _DAPT,
    ".dapt": _DAPT,
    ".txt": _Writer("Plain text", lambda it: txt.write(it.lines())),
}
EXPORT_FORMATS = {suffix: writer.name for suffix, writer in _WRITERS.items()}
MEDIA_FORMATS = {".wav": "Guide track", ".mp4": "Preview video"}
ALL_FORMATS = EXPORT_FORMATS | MEDIA_FORMATS
PER_CHARACTER = (*(suffix for suffix, writer in _WRITERS.items() if writer.per_character), ".wav")
# Their letters are not in the PDF's font, or have to be shaped.
_NOT_IN_PDF = ("ar", "fa", "hi", "ko", "zh")
# The most lines that are written in about the time it takes to start a process.
_QUICK_LINES, _QUICK_LAID_OUT_LINES = 1000, 100
_LAID_OUT = (".docx", ".pdf", ".xlsx")


@dataclass(frozen=True, slots=True)
class Export:
    """An export that passed its checks."""

    # It writes the project as it was when this was made, and so can be called from any thread.
    write: Callable[[Progress], None]
    untranslated: list[Line]
    long: bool  # too long to wait for


def export(
    adaptation: Adaptation,
    path: Path,
    character: str | None = None,
    progress: Progress = lambda _: None,
) -> list[Line]:
    """Write the format that the extension names, and return the lines without a translation."""
    prepared = prepare_export(adaptation, path, character)
    prepared.write(progress)
    return prepared.untranslated


def prepare_export(
    adaptation: Adaptation, path: Path, character: str | None = None, apart: bool = False
) -> Export:
    """With `apart`, a long document leaves this process free for other work."""
    script = Script(
        adaptation.settings, adaptation.script.cues, adaptation.script.utterances.values()
    )
    check_export_path(path, script.settings)
    if adaptation.project:
        check_writable(path, [adaptation.project.path])
    if _is_the_script(path, script):
        raise FileError(path, "this would overwrite the original script; choose another name")
    if _is_the_media(path, script.settings):
        raise FileError(path, "this would overwrite the original media; choose another name")
    if character is not None:
        character = _cast_member(path, script, character)
    lines = [
        line for line in adaptation.lines.values() if character in (None, line.utterance.character)
    ]
    texts = {line.utterance.id: one_line(line.text) for line in lines}
    dubs = {key: text for key, text in texts.items() if without_marks(text)}
    delivery = _Delivery(script, dubs, _title(adaptation, path, character), character)
    suffix = path.suffix.lower()
    quick = _QUICK_LAID_OUT_LINES if suffix in _LAID_OUT else _QUICK_LINES
    long = suffix in MEDIA_FORMATS or len(script.utterances) > quick
    if suffix in MEDIA_FORMATS:
        write = renderer(path, script, lines, delivery.unmarked)
    else:
        write = partial(_write_text, path, delivery, apart and long)
    return Export(write, [line for line in lines if line.utterance.id not in dubs], long)


def _write_text(path: Path, delivery: _Delivery, apart: bool, progress: Progress) -> None:
    make = partial(_document, path, delivery)
    write_atomically(path, made_apart(make, partial(progress, 0)) if apart else make())


def _document(path: Path, delivery: _Delivery) -> bytes:
    try:
        return _WRITERS[path.suffix.lower()].write(delivery)
    except DubError as error:
        raise FileError(path, str(error)) from error
    except OSError as error:  # a workbook is put together in temporary files
        raise FileError(path, f"cannot be written ({error.strerror})") from error


def check_export_path(path: Path, settings: Settings) -> None:
    """Refuse now what `export` would refuse after a long translation."""
    if path.suffix.lower() not in ALL_FORMATS:
        raise FileError(path, f"cannot export this format; use one of {', '.join(ALL_FORMATS)}")
    if path.suffix.lower() == ".mp4" and not settings.media:
        raise FileError(path, "a preview needs a video; add one, or export a guide track as .wav")
    if path.suffix.lower() == ".pdf":
        for code in (settings.engine.source_language, settings.engine.target_language):
            if (spoken := language(code)).base in _NOT_IN_PDF:
                raise FileError(path, f"a PDF cannot show {spoken.name}; export .docx instead")
    check_writable(path, map(Path, filter(None, (*settings.inputs, settings.media))))


def check_writable(path: Path, inputs: Iterable[Path], makes_folder: bool = False) -> None:
    """Refuse a path that cannot be written, or that is one of the inputs."""
    try:
        # samefile also sees through links, and through letter case where the disk ignores it.
        if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
            raise FileError(path, "this would overwrite an input; choose another name")
        if path.exists() and not path.is_file():
            raise FileError(path, "this is a folder or a device, not a file")
        folder = path.resolve().parent
        if not folder.is_dir():
            if makes_folder:
                return
            raise FileError(path, "its folder does not exist")
        if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise FileError(path, "cannot be written (read-only)")
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror})") from error


def _is_the_script(path: Path, script: Script) -> bool:
    """Whether a file is the script's own, in a folder that was moved or copied since."""
    settings = script.settings
    if path.name.casefold() not in (Path(name).name.casefold() for name in settings.inputs[:1]):
        return False
    try:
        return difference(script, read_script(Inputs(path), settings)[0]) is not Difference.TEXT
    except DubError:
        return False


def _is_the_media(path: Path, settings: Settings) -> bool:
    """Whether a file is the media's twin, in a folder that was copied since."""
    media = Path(settings.media or "")
    twins = path.name.casefold() == media.name.casefold() and path.is_file() and media.is_file()
    return twins and path.stat().st_size == media.stat().st_size


def _cast_member(path: Path, script: Script, name: str) -> str:
    """The character's name as the script spells it."""
    if path.suffix.lower() not in PER_CHARACTER:
        cause = (
            f"this format holds the whole cast; for one character use {', '.join(PER_CHARACTER)}"
        )
        raise FileError(path, cause)
    cast = sorted({utterance.character for utterance in script.utterances.values()})
    alike = [each for each in cast if each.casefold() == name.strip().casefold()]
    if not alike:
        known = ", ".join(filter(None, cast)) or "none"
        raise DubError(f"There is no character “{name}”. The script has: {known}.")
    return name if name in alike else alike[0]


def _title(adaptation: Adaptation, path: Path, character: str | None) -> str:
    inputs = adaptation.settings.inputs
    named = adaptation.project.path if adaptation.project else Path(inputs[0]) if inputs else path
    return f"{named.stem}: {character}" if character else named.stem
