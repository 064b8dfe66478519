"""A table as rows of text, and the limits on its size."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUES

MAX_COLUMNS = 100
HEAD_ROWS = 50  # the header is among the first so many rows that hold anything
# What a spreadsheet makes of a line that starts with "-" or "=".
FAILED_FORMULA = re.compile(r"#(?:NAME\?|VALUE!|REF!|ERROR!|N/A)")
# Text that a spreadsheet would not take for text. Apostrophes that come first belong to it, so
# that a writer can always add one and a reader take exactly one away.
NEEDS_APOSTROPHE = re.compile(rf"'*\s*(?:[-=+@]|{FAILED_FORMULA.pattern})")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]  # stripped, and not all empty
    literal: tuple[int, ...] = ()  # columns marked as text, whatever they look like
    merged: dict[int, str] = field(default_factory=dict)  # cells that reach down from above

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def fault(self, path: Path, cause: str) -> FileError:
        return FileError(path, cause, f"row {self.number}")


def check_row_count(path: Path, count: int) -> None:
    if count > MAX_CUES + HEAD_ROWS:
        raise FileError(path, f"the table has more than the limit of {MAX_CUES:,} rows")


def row_notice(path: Path, rows: list[Row], what: str) -> list[str]:
    """One notice for all the rows it is true of, or none."""
    others = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
    return [f"{path.name}, row {rows[0].number}{others}: {what}"] if rows else []
