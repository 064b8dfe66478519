"""The commands that open the window."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.errors import DubError, FileError
lazy from dubeditor.ui.app import run
lazy from dubeditor.workflow.demo import demo_project

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def edit(files: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    """Open the editor on a project, or on a video, its subtitles and a word alignment."""
    for path in files or ():
        if not path.is_file():
            raise FileError(path, "no such file")
    # Qt aborts the process when it finds no screen.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise DubError(
            "the editor needs a screen, and neither DISPLAY nor WAYLAND_DISPLAY is set; "
            "`dubeditor --help` lists the commands that need none"
        )
    raise typer.Exit(run(files or []))


def demo() -> None:
    """Open the editor on a short bundled scene."""
    edit([demo_project()])
