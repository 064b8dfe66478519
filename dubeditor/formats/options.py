"""What a user can say about a file that it does not say itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from dubeditor.errors import FileError

# What a column of a dialogue list can hold.
COLUMN_ROLES = ("start", "end", "duration", "character", "source", "dub", "on_screen", "note")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """None leaves it to the file."""

    encoding: str | None = None  # a Python codec
    frame_rate: Fraction | None = None
    start_timecode: str | None = None  # of the picture's first frame, such as "01:00:00:00"
    columns: Mapping[str, int] | None = None  # role → column, from 0
    track: int | None = None  # among a video's text subtitle tracks or a CTM's recordings, from 0


class UnknownColumnsError(FileError):
    """A table's columns have to be mapped by the user. `rows` are its first few."""

    def __init__(
        self, path: Path, cause: str, rows: Sequence[Sequence[str]], guess: Mapping[str, int]
    ) -> None:
        super().__init__(path, cause)
        self.rows, self.guess = rows, guess


class SeveralTracksError(FileError):
    """The user has to choose one of `names`."""

    def __init__(self, path: Path, cause: str, names: Sequence[str]) -> None:
        super().__init__(path, cause)
        self.names = names
