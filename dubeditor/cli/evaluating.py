"""The command that scores translations: `evaluate`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.engine_options import ALPHA, BEAM, MAX_BEAM, MODEL, PACE, SEARCH, check_alpha
from dubeditor.cli.options import COUNTER, SOURCE_LANGUAGE, TARGET_LANGUAGE
from dubeditor.cli.terminal import Progress, print_table, printable
from dubeditor.engines.engine import Device
from dubeditor.errors import DubError
from dubeditor.script.settings import Search
from dubeditor.speech.syllables import Counter
lazy from dubeditor.evaluation.scorecard import LABELS, figure
lazy from dubeditor.evaluation.significance import SEED, TRIALS
lazy from dubeditor.workflow import evaluating
lazy from dubeditor.workflow.evaluating import Evaluation, System, Translator, conditions
lazy from dubeditor.workflow.translating import Options

MAX_TRIALS = 1_000_000

_SOURCE = typer.Argument(metavar="SOURCE", help="Text with an utterance a line, or a script.")
_REFERENCE = typer.Argument(metavar="REFERENCE", help="A person's translation of it.")
_TRANSLATION = typer.Option(metavar="FILE", help="Score these translations, and run no model.")
_VERSUS_MODEL = typer.Option(
    metavar="NAME|DIR", help="Compare with another model, or several joined."
)
_VERSUS_SEARCH = typer.Option(help="Compare with another search.")
_VERSUS_BEAM = typer.Option(metavar="N", min=1, max=MAX_BEAM, help="Compare with another beam.")
_VERSUS_ALPHA = typer.Option(metavar="A", callback=check_alpha, help="Compare with another α.")
_VERSUS_TRANSLATION = typer.Option(metavar="FILE", help="Compare with these translations.")
_TRIALS = typer.Option(
    metavar="N", min=1, max=MAX_TRIALS, help="Of the randomisation test.", show_default="10000"
)
_SEED = typer.Option(metavar="N", min=0, help="Of the randomisation test.", show_default="1")
_PLOT = typer.Option(metavar="FILE", help="Draw BLEU and synchrony over α: PNG, SVG or PDF.")


def evaluate(
    source: Annotated[Path, _SOURCE],
    reference: Annotated[Path, _REFERENCE],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    model: Annotated[list[str] | None, MODEL] = None,
    alpha: Annotated[float | None, ALPHA] = None,
    pace: Annotated[float | None, PACE] = None,
    search: Annotated[Search | None, SEARCH] = None,
    beam: Annotated[int | None, BEAM] = None,
    counter: Annotated[Counter | None, COUNTER] = None,
    device: Annotated[Device, typer.Option(help="Where the model runs.")] = Device.AUTO,
    translation: Annotated[Path | None, _TRANSLATION] = None,
    versus_model: Annotated[list[str] | None, _VERSUS_MODEL] = None,
    versus_search: Annotated[Search | None, _VERSUS_SEARCH] = None,
    versus_beam: Annotated[int | None, _VERSUS_BEAM] = None,
    versus_alpha: Annotated[float | None, _VERSUS_ALPHA] = None,
    versus_translation: Annotated[Path | None, _VERSUS_TRANSLATION] = None,
    trials: Annotated[int | None, _TRIALS] = None,
    seed: Annotated[int | None, _SEED] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    plot: Annotated[Path | None, _PLOT] = None,
) -> None:
    """Score meaning and fit against a reference, at every α, or compare two systems."""
    languages = source_language, target_language
    first = Options(*languages, model, search, beam, counter, alpha, pace)
    second = Options(*languages, versus_model, versus_search, versus_beam, alpha=versus_alpha)
    systems = _systems(first, translation, second, versus_translation)
    if plot:
        if all(isinstance(system, Path) for system in systems):
            raise DubError("a plot needs a model, as ready translations do not change with α")
        inputs = source, reference, translation, versus_translation
        evaluating.check_plot_path(plot, list(filter(None, inputs)))
    test = trials or TRIALS, SEED if seed is None else seed
    with Progress() as progress:
        evaluation = evaluating.evaluate(
            source, reference, first.settings(), systems, device, progress, *test
        )
    (_print_json if as_json else _print_tables)(evaluation)
    if plot:
        evaluating.write_plot(plot, evaluation)


def _systems(
    first: Options, ready: Path | None, second: Options, also_ready: Path | None
) -> list[System]:
    """The second is like the first in whatever is not said of it."""

    def engine_option(options: Options) -> str | None:
        names = ("model", "search", "beam", "alpha")
        return next((name for name in names if getattr(options, name) is not None), None)

    for path, options, flag in ((ready, first, "--"), (also_ready, second, "--versus-")):
        if path and (name := engine_option(options)):
            raise DubError(f"{flag}translation runs no model, so {flag}{name} has no effect on it")
    own = first.settings()
    other = second.settings(own)
    systems: list[System] = [ready or Translator(own.engine, own.alpha)]
    if also_ready or engine_option(second):
        systems.append(also_ready or Translator(other.engine, other.alpha))
    return systems


def _print_json(evaluation: Evaluation) -> None:
    engine = evaluation.settings.engine
    systems = [
        asdict(outcome) | {"sweep": [{"alpha": a} | row for a, row in outcome.sweep.items()]}
        for outcome in evaluation.outcomes
    ]
    report = {
        "source": str(evaluation.source),
        "reference": str(evaluation.reference),
        "source_language": engine.source_language,
        "target_language": engine.target_language,
        "counter": engine.counter,
        "pace": evaluation.settings.pace,
        "lines": evaluation.lines,
        "signatures": evaluation.signatures,
        "systems": systems,
        "comparison": evaluation.comparison and asdict(evaluation.comparison),
    }
    print(json.dumps(report, ensure_ascii=False, indent=2))


def _print_tables(evaluation: Evaluation) -> None:
    names = list(evaluation.outcomes[0].scores)
    labels = [LABELS[name] for name in names]

    def figures(scores: dict[str, float]) -> list[str]:
        return [figure(name, scores[name]) for name in names]

    print(printable(f"{evaluation.source} against {evaluation.reference}:"), conditions(evaluation))
    for letter, outcome in zip("AB", evaluation.outcomes, strict=False):
        at = "" if outcome.alpha is None else f", α {outcome.alpha:g}"
        empty = f" ({outcome.untranslated} not translated)" if outcome.untranslated else ""
        title = f"{letter}: {outcome.name}" if evaluation.comparison else outcome.name
        print(f"\n{printable(title)}{at}{empty}")
        if not outcome.sweep:
            print_table(labels, [figures(outcome.scores)])
            continue
        rows = (
            [f"{alpha:g}{' *' * (alpha == outcome.alpha)}", *figures(scores)]
            for alpha, scores in outcome.sweep.items()
        )
        print_table(["α", *labels], rows)
    if test := evaluation.comparison:
        print(f"\nTwo-sided approximate randomisation, {test.trials:,} trials, seed {test.seed}")
        first, second = (figures(outcome.scores) for outcome in evaluation.outcomes)
        decimals = len(str(test.trials - 1))  # so that the least p is not shown as 0
        chances = [f"{test.p[name]:.{decimals}f}" for name in names]
        print_table(["", *labels], [["A", *first], ["B", *second], ["p", *chances]])
    print()
    for name, signature in evaluation.signatures.items():
        print(f"{LABELS[name]}: {signature}")
