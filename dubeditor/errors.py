"""Failures that the user can act on. Their text is shown as it is, without a traceback."""

from pathlib import Path


class DubError(Exception):
    """Something the user asked for cannot be done; the message says why."""


class FileError(DubError):
    """A file cannot be read or written. Names the file, the place in it and the cause."""

    def __init__(self, path: Path, cause: str, place: str = "") -> None:
        super().__init__(f"{path}, {place}: {cause}" if place else f"{path}: {cause}")
