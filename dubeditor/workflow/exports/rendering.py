"""Exports of sound and video, made ready to be written from any thread."""

from collections.abc import Callable, Sequence
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.fit.line import Line
from dubeditor.formats.draft import drafting
from dubeditor.formats.subtitles.tags import voice_tag
from dubeditor.media.sound import MAX_HOURS
from dubeditor.script.cue_text.dubbing import Dubs, dubbed_cues
from dubeditor.script.script import Script
from dubeditor.speech.languages import language
from dubeditor.workflow.exports.guide_track import write_guide_track
from dubeditor.workflow.exports.preview import Preview
from dubeditor.workflow.exports.takes import Booth


def renderer(
    path: Path, script: Script, lines: Sequence[Line], dubs: Dubs
) -> Callable[[Callable[[float], None]], None]:
    """`lines` are those to be spoken, and `dubs` the subtitles' texts. Nobody edits `script`."""
    length_ms = max(utterance.end_ms for utterance in script.utterances.values())
    if length_ms > MAX_HOURS * 3_600_000:  # a WAV has room for little more
        raise FileError(path, f"the script ends past the limit of {MAX_HOURS} hours for sound")
    is_preview, media = path.suffix.lower() == ".mp4", script.settings.media
    booth = Booth(script)

    def write(progress: Callable[[float], None]) -> None:
        with drafting(path) as file:
            if is_preview and media:
                cues = dubbed_cues(script, dubs, voice_tag)
                code = language(script.settings.engine.target_language).iso3
                Preview(Path(media), lines, booth, cues, code).write(file, progress)
            else:
                write_guide_track(file, lines, booth, length_ms, progress)

    return write
