"""The commands that write translations: `translate`, `export` and `revise`."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.engine_options import ALPHA, BEAM, MODEL, PACE, SEARCH
from dubeditor.cli.options import (
    COUNTER,
    SOURCE_LANGUAGE,
    TARGET_LANGUAGE,
    Alignment,
    Columns,
    Encoding,
    Fps,
    Media,
    StartTimecode,
    Track,
    Translation,
    read_options,
)
from dubeditor.cli.terminal import Progress, notify
from dubeditor.engines.engine import Device
from dubeditor.fit.line import Line, summarise
from dubeditor.script.settings import Search
from dubeditor.script.timecode import timecode
from dubeditor.speech.syllables import Counter
lazy from dubeditor.workflow import translating
lazy from dubeditor.workflow.adaptation import Adaptation
lazy from dubeditor.workflow.exports import exporting
lazy from dubeditor.workflow.inputs.opening import Inputs, read_script
lazy from dubeditor.workflow.inputs.rereading import on_project_clock
lazy from dubeditor.workflow.translating import writing_progress

_SCRIPTS = typer.Argument(metavar="IN...", help="Scripts, alignments, or videos with subtitles.")
_PROJECT = typer.Argument(metavar="PROJECT", help="A .dub file.")
_OUTPUT = typer.Option(
    "--output", "-o", metavar="OUT", help="A file, a .dub project to make or resume, or a folder."
)
_GLOSSARY = typer.Option(metavar="FILE", help="Names and terms for the dub to use: CSV or XLSX.")
_CANDIDATES = typer.Option(metavar="FILE.jsonl", help="Also write every line's candidates.")


def translate(
    scripts: Annotated[list[Path], _SCRIPTS],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    output: Annotated[str, _OUTPUT],
    model: Annotated[list[str] | None, MODEL] = None,
    alpha: Annotated[float | None, ALPHA] = None,
    pace: Annotated[float | None, PACE] = None,
    search: Annotated[Search | None, SEARCH] = None,
    beam: Annotated[int | None, BEAM] = None,
    counter: Annotated[Counter | None, COUNTER] = None,
    alignment: Alignment = None,
    media: Media = None,
    translation: Translation = None,
    glossary: Annotated[Path | None, _GLOSSARY] = None,
    encoding: Encoding = None,
    fps: Fps = None,
    start_timecode: StartTimecode = None,
    columns: Columns = None,
    track: Track = None,
    device: Annotated[Device, typer.Option(help="Where the model runs.")] = Device.AUTO,
    candidates: Annotated[Path | None, _CANDIDATES] = None,
) -> None:
    """Translate scripts without opening the editor."""
    reading = read_options(encoding, fps, start_timecode, columns, track)
    jobs = translating.plan(scripts, output, alignment, translation, reading, media)
    options = translating.Options(
        source_language, target_language, model, search, beam, counter, alpha, pace, glossary
    )
    with Progress() as progress:
        for job, lines in translating.translate(jobs, options, device, progress, candidates):
            _sum_up(job.output, lines, progress.notify)


def export(
    project: Annotated[Path, _PROJECT],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="Its extension picks the format.")
    ],
    character: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this character's lines.")
    ] = None,
) -> None:
    """Write a project's dubs as they stand."""
    with closing(Adaptation.open(project)) as adaptation, Progress() as progress:
        exporting.export(adaptation, output, character, writing_progress(output, progress))
    _sum_up(output, list(adaptation.lines.values()), notify, character)


def revise(
    project: Annotated[Path, _PROJECT],
    path: Annotated[Path, typer.Argument(metavar="IN", help="The revised script.")],
    alignment: Alignment = None,
    encoding: Encoding = None,
    fps: Fps = None,
    start_timecode: StartTimecode = None,
    columns: Columns = None,
    track: Track = None,
) -> None:
    """Bring a project up to a revised source. Unchanged lines keep their work."""
    reading = read_options(encoding, fps, start_timecode, columns, track)
    with closing(Adaptation.open(project)) as adaptation:
        inputs = Inputs(path, alignment, options=on_project_clock(reading, adaptation.settings))
        script, notices = read_script(inputs, adaptation.settings)
        summary = adaptation.revise(script)
    for notice in (*notices, f"{project}: {summary}"):
        notify(notice)


def _sum_up(
    output: Path, lines: Sequence[Line], say: Callable[[str], None], character: str | None = None
) -> None:
    numbered = {
        number: line
        for number, line in enumerate(lines, start=1)
        if character is None or line.utterance.character.casefold() == character.casefold()
    }
    for number, line in numbered.items():
        if not line.text.strip():
            why = f" ({line.failure})" if line.failure else ""
            place = f"line {number} at {timecode(line.utterance.start_ms, 3)}"
            say(f"{output}: {place} is not translated{why}: {line.utterance.source}")
    summary = summarise(numbered.values())
    fit = ""
    if summary.synchrony is not None:
        fit = f", {summary.fitting} within one syllable, synchrony {summary.synchrony:.3f}"
    say(f"{output}: {summary.translated} of {summary.lines} lines translated{fit}")
