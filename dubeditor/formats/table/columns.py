"""Find a table's header, and what each column holds."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.options import COLUMN_ROLES, UnknownColumnsError
from dubeditor.formats.table.names import CLEAR_NAMES, FILLERS, UNITS, VAGUE_NAMES
from dubeditor.formats.table.rows import HEAD_ROWS, MAX_COLUMNS, Row

_PREVIEW_ROWS = 12
_LONGEST_NAME = 60
_TIME = re.compile(r"\d+(?:[:;.,]\d+){1,3}(?: ?(?:-+>?|–) ?[\d:;.,]+)?")
_NUMBER = re.compile(r"[\d:;.,]+")
_WORDS = re.compile(r"(?s).*[^\W\d].*")
_SPEAKER = re.compile(r"[^?!,…]{0,40}[^?!,….。？！]")


@dataclass(frozen=True, slots=True)
class Layout:
    columns: Mapping[str, int]  # by role
    header: Row  # without cells if the table has none
    body: list[Row]

    def cell(self, row: Row, role: str) -> str:
        """A name or a time merged over several rows holds for each; a text is said once."""
        column = self.columns.get(role)
        if column in row.merged and role not in ("source", "dub"):
            return row.merged[column]
        return row.cell(column)

    @property
    def elapsed(self) -> bool:
        """Whether the header says that times count from the first frame, whatever its timecode."""
        return "elapsed" in name_words(self.cell(self.header, "start"))

    def unit(self, role: str) -> str:
        """As in "Start (ms)"; empty if the header does not say."""
        words = name_words(self.cell(self.header, role))
        return next((UNITS[word] for word in words if word in UNITS), "")


def header_strength(cells: Sequence[str]) -> int:
    """How many roles the cells name."""
    return len({named[0] for cell in cells[:MAX_COLUMNS] if cell and (named := _role(cell))})


def find_header(rows: list[Row]) -> Row | None:
    header = max(rows[:HEAD_ROWS], key=lambda row: header_strength(row.cells))
    strength = header_strength(header.cells)
    # One name alone could be a line of dialogue, unless it is at the top and beside no time.
    alone = strength == 1 and header is rows[0] and not any(map(_NUMBER.fullmatch, header.cells))
    return header if strength > 1 or alone else None


def recognise(path: Path, rows: list[Row]) -> Layout:
    """By the names in the header. Where they leave doubt, the user is asked."""
    header = find_header(rows)
    body = _below(header, rows)
    columns, doubt = _named_columns(header, body) if header else ({}, "no header row was found")
    guess = _guess(columns, body[:HEAD_ROWS])
    if "source" not in columns or not _mostly(_WORDS, body, columns["source"], if_empty=not body):
        doubt = doubt or "no column is named as the dialogue"
    for role in ("start", "end"):
        if role in guess and role not in columns:
            doubt = doubt or f"column {guess[role] + 1} holds times, but its name is not known"
    if doubt or header is None:
        shown = ([header, *body] if header else rows)[:_PREVIEW_ROWS]
        width = max(index + 1 for row in shown for index, cell in enumerate(row.cells) if cell)
        preview = [[row.cell(column) for column in range(width)] for row in shown]
        raise UnknownColumnsError(path, f"{doubt}; say what each column holds", preview, guess)
    return Layout(columns, header, body)


def mapped(path: Path, rows: list[Row], columns: Mapping[str, int]) -> Layout:
    """By the user's word. What lies above the first time is a header, whatever it says."""
    if "source" not in columns or not columns.keys() <= set(COLUMN_ROLES):
        roles = ", ".join(COLUMN_ROLES)
        raise FileError(path, f"the columns must include source, and be among {roles}")
    for role, column in columns.items():
        if not 0 <= column < max(len(row.cells) for row in rows):
            raise FileError(path, f"there is no column {column + 1} to read as {role}")
    header = find_header(rows)
    if "start" in columns:
        timed = (row for row in rows if row.cell(columns["start"])[:1].isdigit())
        first = next((row for row in timed if row.cell(columns["source"])), rows[0])
        if header is None or sum(map(bool, header.cells)) == 1:
            header = rows[index - 1] if (index := rows.index(first)) else None
    return Layout(columns, header or Row(0, []), _below(header, rows))


def _below(header: Row | None, rows: list[Row]) -> list[Row]:
    """Without the header's repeats at the top of each page or reel."""
    if header is None:
        return rows
    names = _filled(header)
    return [row for row in rows if row.number > header.number and _filled(row) != names]


def _filled(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]


def _named_columns(header: Row, body: list[Row]) -> tuple[dict[str, int], str]:
    """The columns by role, and what is in doubt about them."""
    claims: dict[tuple[str, bool], list[int]] = {}
    for column, cell in enumerate(header.cells):
        if named := _role(cell):
            claims.setdefault(named, []).append(column)
    # Beside a column of dialogue, Netflix's "Source" is who speaks.
    for column in claims.get(("source", False), []):
        if ("source", True) in claims and name_words(header.cells[column]) == ["source"]:
            if ("character", True) not in claims and _mostly(_SPEAKER, body, column):
                claims["character", True] = [column]
            else:
                claims["source", True].append(column)
    columns, doubt = {}, ""
    for role in COLUMN_ROLES:
        if rivals := claims.get((role, True)) or claims.get((role, False)):
            columns[role] = rivals[0]
            if len(rivals) > 1 and role != "note":
                first, second = (header.cells[column] for column in rivals[:2])
                doubt = f"both “{first}” and “{second}” could be the {role} column"
    return columns, doubt


def _guess(named: Mapping[str, int], body: list[Row]) -> dict[str, int]:
    """The named columns, and what the others look like."""
    guess = dict(named)
    width = max((len(row.cells) for row in body), default=0)
    free = [column for column in range(width) if column not in named.values()]
    wanted = ("start",) if "duration" in named else ("start", "end")
    times = [column for column in free if _mostly(_TIME, body, column)]
    guess.update(zip((role for role in wanted if role not in named), times, strict=False))
    texts = [column for column in free if column not in times and _mostly(_WORDS, body, column)]
    if "source" not in guess and texts:
        guess["source"] = max(texts, key=lambda column: sum(len(row.cell(column)) for row in body))
    for column in texts:
        if column != guess["source"] and _mostly(_SPEAKER, body, column):
            guess.setdefault("character", column)
    return guess


def _mostly(kind: re.Pattern[str], body: list[Row], column: int, if_empty: bool = False) -> bool:
    cells = [cell[:200] for row in body[: 4 * HEAD_ROWS] if (cell := row.cell(column))]
    return (
        2 * sum(bool(kind.fullmatch(cell)) for cell in cells) >= len(cells) if cells else if_empty
    )


def name_words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|TC)", " ", name[:_LONGEST_NAME])
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


_ROLES = {
    tuple(name_words(name)): (role, clear)
    for clear, table in ((False, VAGUE_NAMES), (True, CLEAR_NAMES))
    for role, names in table.items()
    for name in names.split(",")
}


def _role(name: str) -> tuple[str, bool] | None:
    """The role, and whether the name can mean nothing else."""
    if len(name) > _LONGEST_NAME or re.search(r"[#№?!]", name):
        return None
    words = [word for word in name_words(re.sub(r"[(\[].*", "", name)) if word not in UNITS]
    bare = (word for word in words if word not in FILLERS)
    return _ROLES.get(tuple(words)) or _ROLES.get(tuple(bare))
