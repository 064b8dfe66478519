"""The commands that write translations: `translate` and `export`."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.options import COUNTER, SOURCE_LANGUAGE, TARGET_LANGUAGE, Alignment
from dubeditor.cli.terminal import Progress, notify
from dubeditor.engines.engine import Device
from dubeditor.fit.line import Line, summarise
from dubeditor.script.settings import DEFAULT_ALPHA, EngineSettings, Search
from dubeditor.script.timecode import timecode
from dubeditor.speech.syllables import Counter

MAX_BEAM = 500
MAX_PACE = 10


def _check_alpha(alpha: float | None) -> float | None:
    if alpha is not None and not 0 <= alpha <= 1:
        raise typer.BadParameter("α lies between 0 and 1.")
    return alpha


def _check_pace(pace: float | None) -> float | None:
    if pace is not None and not 0 < pace <= MAX_PACE:
        raise typer.BadParameter(f"pace is above 0 and at most {MAX_PACE}.")
    return pace


_SCRIPTS = typer.Argument(metavar="IN...", help="Subtitles, or text with one utterance a line.")
_OUTPUT = typer.Option(
    "--output", "-o", metavar="OUT", help="A file, a .dub project to make or resume, or a folder."
)
_MODEL = typer.Option(
    metavar="NAME|DIR", help="A listed name, a hub name or a folder.", show_default="the best"
)
_ALPHA = typer.Option(
    metavar="A",
    callback=_check_alpha,
    help="From 0, meaning alone, to 1, fit alone.",
    show_default=str(DEFAULT_ALPHA),
)
_PACE = typer.Option(
    metavar="P", callback=_check_pace, help="Dub syllables per source syllable.", show_default="1"
)
_SEARCH = typer.Option(
    help="How candidates are found.", show_default=EngineSettings("", "").search.value
)
_BEAM = typer.Option(metavar="N", min=1, max=MAX_BEAM, help="Width of the beam.")
_CANDIDATES = typer.Option(metavar="FILE.jsonl", help="Also write every line's candidates.")


def translate(
    scripts: Annotated[list[Path], _SCRIPTS],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    output: Annotated[str, _OUTPUT],
    model: Annotated[str | None, _MODEL] = None,
    alpha: Annotated[float | None, _ALPHA] = None,
    pace: Annotated[float | None, _PACE] = None,
    search: Annotated[Search | None, _SEARCH] = None,
    beam: Annotated[int | None, _BEAM] = None,
    counter: Annotated[Counter | None, COUNTER] = None,
    alignment: Alignment = None,
    device: Annotated[Device, typer.Option(help="Where the model runs.")] = Device.AUTO,
    candidates: Annotated[Path | None, _CANDIDATES] = None,
) -> None:
    """Translate scripts without opening the editor."""
    from dubeditor.workflow import translating

    jobs = translating.plan(scripts, output, alignment)
    options = translating.Options(
        source_language, target_language, model, search, beam, counter, alpha, pace
    )
    with Progress() as progress:
        for job, lines in translating.translate(jobs, options, device, progress, candidates):
            _sum_up(job.output, lines, progress.notify)


def export(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="A .dub file.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="Its extension picks the format.")
    ],
) -> None:
    """Write a project's dubs as they stand."""
    from dubeditor.workflow import exporting
    from dubeditor.workflow.adaptation import Adaptation

    with closing(Adaptation.open(project)) as adaptation:
        exporting.export(adaptation, output)
    _sum_up(output, list(adaptation.lines.values()), notify)


def _sum_up(output: Path, lines: Sequence[Line], say: Callable[[str], None]) -> None:
    for number, line in enumerate(lines, start=1):
        if not line.text.strip():
            why = f" ({line.failure})" if line.failure else ""
            place = f"line {number} at {timecode(line.utterance.start_ms, 3)}"
            say(f"{output}: {place} is not translated{why}: {line.utterance.source}")
    summary = summarise(lines)
    fit = ""
    if summary.synchrony is not None:
        fit = f", {summary.fitting} within one syllable, synchrony {summary.synchrony:.3f}"
    say(f"{output}: {summary.translated} of {summary.lines} lines translated{fit}")
