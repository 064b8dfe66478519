"""Write an episode's dubs to a file."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from dubeditor.errors import DubError, FileError
from dubeditor.fit.line import Line
from dubeditor.formats import srt, txt
from dubeditor.formats.files import write_atomically
from dubeditor.script.cue_text.dubbing import Dubs, dubbed_cues, dubbed_lines
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.workflow.adaptation import Adaptation, one_line
from dubeditor.workflow.opening import Inputs, read_script
from dubeditor.workflow.resuming import Difference, difference


@dataclass(frozen=True, slots=True)
class _Writer:
    name: str
    write: Callable[[Script, Dubs], bytes]


_WRITERS = {
    ".srt": _Writer("SubRip subtitles", lambda script, dubs: srt.write(dubbed_cues(script, dubs))),
    ".txt": _Writer("Plain text", lambda script, dubs: txt.write(dubbed_lines(script, dubs))),
}
EXPORT_FORMATS = {suffix: writer.name for suffix, writer in _WRITERS.items()}


def export(adaptation: Adaptation, path: Path) -> list[Line]:
    """Write the format that the extension names, and return the lines without a translation."""
    check_export_path(path, adaptation.settings)
    if adaptation.project:
        check_writable(path, [adaptation.project.path])
    if _is_the_script(path, adaptation.script):
        raise FileError(path, "this would overwrite the original script; choose another name")
    texts = {key: one_line(line.text) for key, line in adaptation.lines.items()}
    dubs = {key: text for key, text in texts.items() if text}
    write_atomically(path, _WRITERS[path.suffix.lower()].write(adaptation.script, dubs))
    return [line for key, line in adaptation.lines.items() if key not in dubs]


def check_export_path(path: Path, settings: Settings) -> None:
    """Refuse now what `export` would refuse after a long translation."""
    if path.suffix.lower() not in _WRITERS:
        raise FileError(path, f"cannot export this format; use {' or '.join(_WRITERS)}")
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
