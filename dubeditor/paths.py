"""Where the program keeps what is not part of a project."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
RESOURCES = PACKAGE / "resources"


def data_folder() -> Path:
    """Settings, added models and the demo project."""
    home = os.environ.get("DUBEDITOR_HOME")
    return Path(home) if home else platformdirs.user_data_path("dubeditor", appauthor=False)


def cache_folder() -> Path:
    """What can be worked out again."""
    home = os.environ.get("DUBEDITOR_HOME")
    return (
        Path(home, "cache") if home else platformdirs.user_cache_path("dubeditor", appauthor=False)
    )
