"""What goes wrong with a project file, in the user's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from dubeditor.errors import FileError

DAMAGED = "the project is damaged"
READ_ONLY = "the project or its folder is read-only"

_CAUSES = {
    sqlite3.SQLITE_BUSY: "the project is open in another window or command",
    sqlite3.SQLITE_CANTOPEN: "the project cannot be opened or created there",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk failed or refused; it may be full or disconnected",
    sqlite3.SQLITE_NOTADB: "not a dubeditor project",
    sqlite3.SQLITE_READONLY: READ_ONLY,
}


class DamagedError(FileError):
    def __init__(self, path: Path, detail: object) -> None:
        super().__init__(path, f"{DAMAGED} ({detail})")


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):  # the latter: a table is missing
            raise DamagedError(path, error) from error
        raise FileError(path, _CAUSES.get(code, str(error))) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedError(path, error) from error
    except OSError as error:
        raise FileError(path, f"the project cannot be reached ({error.strerror})") from error
