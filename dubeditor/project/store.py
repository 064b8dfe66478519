"""One project in one SQLite file. Each change is a transaction of its own."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import msgspec

from dubeditor.errors import FileError
from dubeditor.script.candidate import Result
from dubeditor.script.cue import Cue
from dubeditor.script.script import Change, Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance

APPLICATION_ID = int.from_bytes(b"DubE")
FORMAT_VERSION = 1

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 0), json TEXT NOT NULL)",
    "CREATE TABLE cues (id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE utterances (id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE results (id INTEGER PRIMARY KEY, engine TEXT NOT NULL, json TEXT NOT NULL)",
)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "the project is open in another window or command",
    sqlite3.SQLITE_CANTOPEN: "the project cannot be opened or created there",
    sqlite3.SQLITE_CORRUPT: "the project is damaged",
    sqlite3.SQLITE_ERROR: "the project is damaged",  # a table or a column is missing
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_NOTADB: "not a dubeditor project",
    sqlite3.SQLITE_READONLY: "the project or its folder is read-only",
}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@contextmanager
def _named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise FileError(path, _CAUSES.get(primary_code, str(error))) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileError(path, f"the project is damaged ({error})") from error


class Project:
    def __init__(self, path: Path) -> None:
        self.path = path
        with _named_errors(path):
            self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
            # The lock keeps a second editor out, and lets the log work on network drives.
            self._database.execute("PRAGMA locking_mode = EXCLUSIVE")

    @classmethod
    def create(cls, path: Path, script: Script) -> Self:
        if path.exists() and path.stat().st_size:
            raise FileError(path, "a file of that name is already there")
        project = cls(path)
        with project._closed_on_error():
            with project._transaction():
                for statement in _SCHEMA:
                    project._database.execute(statement)
                project._put("cues", enumerate(script.cues))
                project._put_change(Change(tuple(script.utterances.values()), script.settings))
                for (engine, _), result in script.results.items():
                    project._put_results(engine, [result])
            project._start_log()
        return project

    @classmethod
    def open(cls, path: Path) -> tuple[Self, Script]:
        if not path.is_file():
            raise FileError(path, "no such file")
        project = cls(path)
        with project._closed_on_error():
            project._check_format()
            script = project._load()
            project._start_log()
        return project, script

    def store(self, change: Change) -> None:
        with self._transaction():
            self._put_change(change)

    def store_results(self, engine: EngineSettings, results: Iterable[Result]) -> None:
        with self._transaction():
            self._put_results(engine, results)

    def checkpoint(self) -> None:
        """Move the log into the .dub file and flush it to disk. Too slow for every key press."""
        with _named_errors(self.path):
            self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._database.close()

    def _start_log(self) -> None:
        # A commit to the log outlives a killed process without waiting for the disk.
        self._database.execute("PRAGMA journal_mode = WAL")
        self._database.execute("PRAGMA synchronous = NORMAL")

    def _check_format(self) -> None:
        (application,) = self._database.execute("PRAGMA application_id").fetchone()
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID:
            raise FileError(self.path, "not a dubeditor project")
        if version > FORMAT_VERSION:
            raise FileError(self.path, "the project was saved by a newer version of dubeditor")

    def _load(self) -> Script:
        def rows(table: str) -> bytes:
            query = self._database.execute(f"SELECT CAST(json AS BLOB) FROM {table} ORDER BY id")
            return b"[%b]" % b",".join(data for (data,) in query)

        decode = msgspec.json.decode
        (settings,) = decode(rows("settings"), type=tuple[Settings])
        script = Script(
            settings,
            decode(rows("cues"), type=list[Cue]),
            decode(rows("utterances"), type=list[Utterance]),
        )
        for utterance in script.utterances.values():
            cues = [span.cue for span in utterance.spans]
            if not cues or max(cues) >= len(script.cues):
                raise FileError(self.path, "the project is damaged (a line has lost its cue)")
        for engine, text in self._database.execute("SELECT engine, json FROM results ORDER BY id"):
            script.add_result(decode(engine, type=EngineSettings), decode(text, type=Result))
        return script

    def _put(self, table: str, rows: Iterable[tuple[int, object]]) -> None:
        self._database.executemany(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?)",
            ((key, _json(value)) for key, value in rows),
        )

    def _put_change(self, change: Change) -> None:
        self._put("utterances", ((utterance.id, utterance) for utterance in change.utterances))
        if change.settings:
            self._put("settings", [(0, change.settings)])

    def _put_results(self, engine: EngineSettings, results: Iterable[Result]) -> None:
        self._database.executemany(
            "INSERT INTO results (engine, json) VALUES (?, ?)",
            ((_json(engine), _json(result)) for result in results),
        )

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with _named_errors(self.path), self._database:
            self._database.execute("BEGIN")
            yield

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            with _named_errors(self.path):
                yield
        except FileError:
            self.close()
            raise
