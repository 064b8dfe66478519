"""The commands in one place. Their modules import the heavy parts lazily, to start fast."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated
lazy from importlib.metadata import version

import typer

from dubeditor.cli import checking, editor, evaluating, models, reading, training, translating
from dubeditor.cli.terminal import notify
from dubeditor.errors import DubError
from dubeditor.formats.options import SeveralTracksError, UnknownColumnsError

_HINTS: dict[type[Exception], str] = {
    UnknownColumnsError: " (as in --columns start=1,end=2,source=3)",
    SeveralTracksError: " (as in --track 1)",
}

# Plain help and errors: rich would take the brackets in a file name for markup.
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command(hidden=True)(editor.edit)
app.command()(editor.demo)
app.command()(translating.translate)
app.command()(reading.inspect)
app.command()(reading.syllables)
app.command()(translating.export)
app.command()(translating.revise)
app.command()(checking.check)
app.command()(evaluating.evaluate)
app.add_typer(training.app, name="train")
app.add_typer(models.app, name="models")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"dubeditor {version('dubeditor')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Local translations for dubbing, ranked by meaning and syllable fit.

    Without a command, `dubeditor [FILE...]` opens the editor: on a project, or on a video, its
    subtitles and a word alignment, in any order.
    """


def run() -> None:
    _use_utf8()
    arguments = sys.argv[1:]
    try:
        try:
            app(["edit", *arguments] if _for_editor(arguments) else None, prog_name="dubeditor")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:
        # Python would flush again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (DubError, OSError) as error:
        notify(f"dubeditor: {error}{_HINTS.get(type(error), '')}")
        sys.exit(1)


def _for_editor(arguments: list[str]) -> bool:
    """Every file that the editor opens has an extension; a bare word is a command."""
    return not arguments or (bool(Path(arguments[0]).suffix) and not arguments[0].startswith("-"))


def _use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a windowed app has no streams
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
