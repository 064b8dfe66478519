"""`dubeditor models`: see, fetch, add and remove translation models."""

from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.options import SOURCE_LANGUAGE, TARGET_LANGUAGE
from dubeditor.cli.terminal import Progress, notify, print_table
from dubeditor.engines import catalogue
lazy from dubeditor.engines.fetching import fetch
lazy from dubeditor.workflow import models

app = typer.Typer(help="List, download, add and remove translation models.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="A listed name, or a name on the hub.")]
_PATH = typer.Argument(
    metavar="PATH",
    help="A model's folder, or a fairseq checkpoint with its dictionaries and BPE codes beside it.",
)


@app.command("list")
def list_models() -> None:
    """Show every model, best first for each pair."""
    print_table(models.HEADINGS, map(models.facts_about, catalogue.all_models()))


@app.command()
def get(name: Name) -> None:
    """Download a model, to work offline later, and print its folder."""
    with Progress() as progress:
        folder = fetch(catalogue.find_model(name), progress.report)
    print(folder)


@app.command()
def add(
    path: Annotated[Path, _PATH],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    name: Annotated[str, typer.Option(help="What to call it.", show_default="from PATH")] = "",
) -> None:
    """Make your own model the first choice or the house engine for a pair. It is not copied."""
    pair = catalogue.Pair(source_language, target_language)
    notify(models.add(name, path, pair, report=lambda event: None))


@app.command()
def remove(name: Name) -> None:
    """Delete a downloaded model, or take an added one off the list."""
    notify(models.remove(catalogue.find_model(name)))
