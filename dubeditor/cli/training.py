"""`dubeditor train`: make a model from translated scripts."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from dubeditor.cli.options import SOURCE_LANGUAGE, TARGET_LANGUAGE
from dubeditor.cli.terminal import Progress, notify
from dubeditor.engines.engine import Device
from dubeditor.engines.neural.training.recipe import Recipe
lazy from dubeditor.workflow.training.conv import train_conv
lazy from dubeditor.workflow.training.phrase import Material, train_phrase

app = typer.Typer(help="Train a model on your own scripts.", no_args_is_help=True)

_NEW = Recipe("", "")
_FINE_TUNING = replace(_NEW, epochs=6, learning_rate=1e-3)
MAX_DROPOUT = 0.9


class _SeveralPaths(TyperCommand):
    """Reads "--corpus a b" as "--corpus a --corpus b", and so for any option that can repeat."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        repeating = {flag for option in self.params if option.multiple for flag in option.opts}
        spelt_out: list[str] = []
        flag = ""
        for argument in args:
            if argument.startswith("-"):
                flag = argument.partition("=")[0]
            elif flag in repeating and spelt_out[-1] != flag:
                spelt_out.append(flag)
            spelt_out.append(argument)
        return super().parse_args(ctx, spelt_out)


def _check_dropout(dropout: float) -> float:
    if not 0 <= dropout <= MAX_DROPOUT:
        raise typer.BadParameter(f"dropout lies between 0 and {MAX_DROPOUT}.")
    return dropout


def _check_rate(rate: float | None) -> float | None:
    if rate is not None and not 0 < rate <= 1:
        raise typer.BadParameter("the learning rate is above 0 and at most 1.")
    return rate


_CORPUS = typer.Option(
    metavar="PATH...",
    help="Stems (PATH.en, PATH.es), TMX files, projects, or folders of subtitles or projects.",
)
_DEV = typer.Option(
    metavar="PATH", help="A corpus to validate with.", show_default="a share of --corpus"
)
_OUTPUT = typer.Option(
    "--output", "-o", metavar="DIR", help="A new folder, or that of a training to resume."
)
_INIT = typer.Option(
    metavar="NAME|DIR", help="Fine-tune this convolutional model, or fairseq checkpoint."
)
_EPOCHS = typer.Option(
    metavar="N",
    min=1,
    help="Passes over the corpus.",
    show_default=f"{_NEW.epochs}, or {_FINE_TUNING.epochs} with --init",
)
_RATE = typer.Option(
    metavar="R",
    callback=_check_rate,
    help="At its peak.",
    show_default=f"{_NEW.learning_rate}, or {_FINE_TUNING.learning_rate} with --init",
)
_DROPOUT = typer.Option(metavar="P", callback=_check_dropout, help="Less suits a large corpus.")
_PLAIN = typer.Option("--plain", help="The paper's baseline: no countdown, and no varied lines.")
_SEED = typer.Option(metavar="N", min=0, max=2**32 - 1, help="Of everything that is random.")


@app.command(cls=_SeveralPaths)
def conv(
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    corpus: Annotated[list[Path], _CORPUS],
    output: Annotated[Path, _OUTPUT],
    dev: Annotated[list[Path] | None, _DEV] = None,
    init: Annotated[str | None, _INIT] = None,
    epochs: Annotated[int | None, _EPOCHS] = None,
    learning_rate: Annotated[float | None, _RATE] = None,
    dropout: Annotated[float, _DROPOUT] = _NEW.dropout,
    plain: Annotated[bool, _PLAIN] = False,
    seed: Annotated[int, _SEED] = _NEW.seed,
    device: Annotated[Device, typer.Option(help="Where it trains.")] = Device.AUTO,
) -> None:
    """Train a convolutional network. After a stop, the same command resumes."""
    usual = _FINE_TUNING if init else _NEW
    recipe = Recipe(
        source_language,
        target_language,
        epochs=epochs or usual.epochs,
        dropout=dropout,
        learning_rate=learning_rate or usual.learning_rate,
        countdown=0.0 if plain else usual.countdown,
        vary=not plain,
        seed=seed,
        start_from=init or "",
    )
    try:
        with Progress() as progress:
            trained = train_conv(corpus, dev or (), recipe, output, device, progress)
    except KeyboardInterrupt:
        notify("Stopped. The same command resumes the training.")
        raise
    outcome = (
        "finished; it holds the best epoch" if trained else "this training is already finished"
    )
    notify(f"{output}: {outcome}.")
    _say_how_to_use(output, source_language, target_language)


_TUNING = typer.Option(
    metavar="PATH", help="A corpus to tune on.", show_default="up to 1,000 pairs of --corpus"
)
_NEW_FOLDER = typer.Option("--output", "-o", metavar="DIR", help="A new or empty folder.")
_MONO = typer.Option(
    metavar="FILE...", help="More in the target language: text (.gz, .xz), subtitles or folders."
)
_CONLLU = typer.Option(metavar="FILE...", help="Analysed text in either language, as CoNLL-U.")
_LM = typer.Option(metavar="FILE.arpa", help="A ready language model of the target's word forms.")
_ARPA = typer.Option("--arpa", help="Also write the language models into DIR as ARPA files.")


@app.command(cls=_SeveralPaths)
def phrase(
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    corpus: Annotated[list[Path], _CORPUS],
    output: Annotated[Path, _NEW_FOLDER],
    dev: Annotated[list[Path] | None, _TUNING] = None,
    mono: Annotated[list[Path] | None, _MONO] = None,
    conllu: Annotated[list[Path] | None, _CONLLU] = None,
    lm: Annotated[Path | None, _LM] = None,
    arpa: Annotated[bool, _ARPA] = False,
) -> None:
    """Train a phrase-based model in a studio's own wording, in minutes."""
    languages = source_language, target_language
    material = Material(*languages, corpus, dev or (), mono or (), conllu or (), lm)
    with Progress() as progress:
        train_phrase(material, output, progress, arpa)
    notify(f"{output}: finished.")
    _say_how_to_use(output, *languages)


def _say_how_to_use(folder: Path, source: str, target: str) -> None:
    # A bare name could be a listed model's.
    model, pair = shlex.quote(str(folder.resolve())), f"--from {source} --to {target}"
    notify(f"To use it once: dubeditor translate IN {pair} --model {model} -o OUT")
    notify(f"To use it always, also in the editor: dubeditor models add {model} {pair}")
