"""`dubeditor models`: see, fetch, add and remove translation models."""

from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.options import SOURCE_LANGUAGE, TARGET_LANGUAGE
from dubeditor.cli.terminal import Progress, notify, print_table
from dubeditor.engines import catalogue
from dubeditor.errors import DubError

app = typer.Typer(help="List, download, add and remove translation models.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="A listed name, or a name on the hub.")]


@app.command("list")
def list_models() -> None:
    """Show every model, best first for each pair."""
    from dubeditor.engines.loading import local_folder

    def row(model: catalogue.Model) -> list[str]:
        state = "ready" if local_folder(model) else "missing" if model.folder else "not downloaded"
        size = f"{model.size_mb} MB" if model.size_mb else ""
        pairs = " ".join(map(str, model.pairs))
        return [model.name, pairs, state, size, model.licence, model.repository or model.folder]

    header = ["Name", "Translates", "State", "Size", "Licence", "From"]
    print_table(header, map(row, catalogue.all_models()))


@app.command()
def get(name: Name) -> None:
    """Download a model, to work offline later, and print its folder."""
    from dubeditor.engines.loading import fetch

    with Progress() as progress:
        folder = fetch(catalogue.find_model(name), progress.report)
    print(folder)


@app.command()
def add(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A Marian or T5 checkpoint.")],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    target_language: Annotated[str, TARGET_LANGUAGE],
    name: Annotated[str, typer.Option(help="What to call it.", show_default="the folder's")] = "",
) -> None:
    """Make the model in a folder the first choice for a pair. It is not copied."""
    from dubeditor.engines.loading import add_folder

    pair = catalogue.Pair(source_language, target_language)
    model = add_folder(name or folder.resolve().name, folder, pair)
    notify(f"{model.name} is now the first choice for {pair}.")


@app.command()
def remove(name: Name) -> None:
    """Delete a downloaded model, or take an added one off the list."""
    from dubeditor.engines.downloads import delete_download

    model = catalogue.find_model(name)
    if model in catalogue.added_models():
        catalogue.forget_model(model)
        notify(f"{model.name} is off the list. Its files are still in {model.folder}.")
    elif model.repository and delete_download(model.repository):
        notify(f"Deleted the download of {model.name}.")
    else:
        raise DubError(f"{model.name} is neither downloaded nor added")
