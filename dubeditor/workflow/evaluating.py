"""Score one system or two on a test set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from dubeditor.engines.choosing import choices
from dubeditor.engines.engine import Device
from dubeditor.engines.events import Event, Ready
from dubeditor.engines.loading import load_engine
from dubeditor.errors import FileError
from dubeditor.evaluation.drawing import IMAGE_FORMATS
from dubeditor.evaluation.plot import plot
from dubeditor.evaluation.scorecard import Scorecard, Scores, Text
from dubeditor.evaluation.significance import SEED, TRIALS
from dubeditor.fit.line import line_of
from dubeditor.formats.draft import write_atomically
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.evaluating_set import EvaluationSet
from dubeditor.workflow.exports.exporting import check_writable
from dubeditor.workflow.translating import Observer

SWEEP = (*(tenths / 10 for tenths in range(11)), 0.85)  # picks change fastest near 0.85


@dataclass(frozen=True, slots=True)
class Translator:
    engine: EngineSettings
    alpha: float


System = Translator | Path  # or a file of ready translations


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    alpha: float | None  # of `scores`; None for ready translations, which have no sweep either
    untranslated: int
    scores: Scores
    sweep: dict[float, Scores]  # by α, rising


@dataclass(frozen=True, slots=True)
class Comparison:
    trials: int
    seed: int
    p: dict[str, float]  # by score


@dataclass(frozen=True, slots=True)
class Evaluation:
    source: Path
    reference: Path
    settings: Settings
    lines: int
    signatures: dict[str, str]
    outcomes: list[Outcome]
    comparison: Comparison | None


def evaluate(
    source: Path,
    reference: Path,
    settings: Settings,
    systems: Sequence[System],
    device: Device,
    observer: Observer,
    trials: int = TRIALS,
    seed: int = SEED,
) -> Evaluation:
    """The languages, counter and pace in `settings` hold for all. Two systems are also compared.

    Refuses what it can before anything is translated.
    """
    notices: list[str] = []
    test_set = EvaluationSet(source, reference, settings, notices)
    ready = {path: test_set.from_file(path) for path in systems if isinstance(path, Path)}
    for system in systems:
        if isinstance(system, Translator):
            choices(system.engine)
    for notice in notices:
        observer.notify(notice)
    scorecard = Scorecard(test_set.source, test_set.reference, settings)
    translated = cache(lambda engine: _translate(test_set.script, engine, device, observer))

    def run(system: System) -> tuple[Text, Outcome]:
        if isinstance(system, Path):
            text = ready[system]
            return text, Outcome(str(system), None, text.written.count(""), scorecard(text), {})
        name, script = translated(system.engine)
        alphas = sorted({*SWEEP, system.alpha})
        texts = {alpha: test_set.from_dubs(_picks(script, alpha)) for alpha in alphas}
        sweep = {alpha: scorecard(text) for alpha, text in texts.items()}
        text = texts[system.alpha]
        return text, Outcome(name, system.alpha, text.written.count(""), sweep[system.alpha], sweep)

    texts, outcomes = zip(*map(run, systems), strict=True)
    comparison = None
    if len(texts) == 2:
        comparison = Comparison(trials, seed, scorecard.p_values(texts[0], texts[1], trials, seed))
    lines = len(test_set.source.written)
    return Evaluation(
        source, reference, settings, lines, scorecard.signatures, list(outcomes), comparison
    )


def _translate(
    source: Script, settings: EngineSettings, device: Device, observer: Observer
) -> tuple[str, Script]:
    """What the system is called, and the script with its candidates."""
    name = [f"{settings.search} search", *([f"beam {settings.beam}"] if settings.beam else [])]

    def report(event: Event) -> None:
        if isinstance(event, Ready):  # which may be a lesser model than the best listed
            name.insert(0, event.model)
        observer.report(event)

    engine = load_engine(settings, device, report)
    utterances = source.utterances.values()
    script = Script(replace(source.settings, engine=settings), source.cues, utterances)
    requests = list(dict.fromkeys(line_of(script, each).request for each in utterances))
    for results in engine.translate(requests):
        for result in results:
            script.add_result(settings, result)
        observer.show(f"Translating with {', '.join(name)}", len(script.results), len(requests))
    return ", ".join(name), script


def _picks(script: Script, alpha: float) -> dict[int, str]:
    return {
        key: line_of(script, replace(utterance, alpha=alpha)).text
        for key, utterance in script.utterances.items()
    }


def check_plot_path(path: Path, inputs: Sequence[Path]) -> None:
    if path.suffix.lower() not in IMAGE_FORMATS:
        raise FileError(path, f"a plot's name ends in one of {', '.join(IMAGE_FORMATS)}")
    check_writable(path, inputs)


def write_plot(path: Path, evaluation: Evaluation) -> None:
    """Ready translations are the same at any α."""
    panels = [
        (outcome.name, outcome.sweep or {0: outcome.scores, 1: outcome.scores})
        for outcome in evaluation.outcomes
    ]
    drawing = plot(f"{evaluation.source.name}, {conditions(evaluation)}", panels)
    write_atomically(path, IMAGE_FORMATS[path.suffix.lower()](drawing))


def conditions(evaluation: Evaluation) -> str:
    engine, pace = evaluation.settings.engine, evaluation.settings.pace
    pair = f"{engine.source_language}→{engine.target_language}"
    return f"{evaluation.lines:,} lines, {pair}, {engine.counter}, pace {pace:g}"
