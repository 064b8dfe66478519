"""One project in one SQLite file. Each change is a transaction of its own."""

import os
import shutil
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Self

import msgspec

from dubeditor.errors import FileError
from dubeditor.project.failures import DAMAGED, READ_ONLY, DamagedError, named_errors
from dubeditor.script.candidate import Result
from dubeditor.script.cue import Cue
from dubeditor.script.script import NO_CUE, Change, Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance

APPLICATION_ID = int.from_bytes(b"DubE")
FORMAT_VERSION = 2

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    "CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 0), json TEXT NOT NULL)",
    "CREATE TABLE cues (id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE utterances (id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE results (id INTEGER PRIMARY KEY, engine TEXT NOT NULL, json TEXT NOT NULL)",
)
# A file of version 1 lists its lines by id. It gets these when its lines are first arranged.
_ORDER_SCHEMA = (
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE IF NOT EXISTS line_order"
    " (id INTEGER PRIMARY KEY CHECK (id = 0), json TEXT NOT NULL)",
)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _bytes_of(column: str) -> str:
    """Damage can leave a value of any type in a column, NULL included."""
    return f"CAST(ifnull({column}, 'null') AS BLOB)"


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


class Project:
    def __init__(self, path: Path, file: Path | None = None) -> None:
        """Messages name `path`, also when the database is in another `file`, such as a draft."""
        self.path = path
        self.read_only = False
        self._turn = Lock()  # results may arrive while another thread stores or flushes
        self._file = (file or path).resolve()
        with named_errors(path):
            # One thread may open it and hand it to another.
            self._database = sqlite3.connect(
                self._file, timeout=0, isolation_level=None, check_same_thread=False
            )
            # The lock keeps a second editor out, and lets the log work on network drives.
            self._database.execute("PRAGMA locking_mode = EXCLUSIVE")

    @classmethod
    def create(cls, path: Path, script: Script) -> Self:
        """The name appears only when the file is whole, so a kill leaves no half of a project."""
        file = path.resolve()
        draft = file.with_name(f".{uuid.uuid4().hex}.part")
        try:
            with named_errors(path):
                with closing(cls(path, draft)) as drafted:
                    drafted._fill(script)
                if file.exists() and file.stat().st_size:
                    raise FileError(path, "a file of that name is already there")
                # SQLite would replay the log of a deleted namesake into the new project.
                _log_of(file).unlink(missing_ok=True)
                draft.replace(file)
        finally:
            with suppress(OSError):
                draft.unlink()
        project = cls(path)
        with project._closed_on_error():
            project._start_log()
        return project

    @classmethod
    def open(cls, path: Path) -> tuple[Self, Script]:
        with named_errors(path):
            if not path.is_file():
                raise FileError(path, "no such file")
            file = path.resolve()
            if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
                return cls._open_read_only(path, file)
        project = cls(path)
        with project._closed_on_error():
            try:
                with named_errors(path):
                    script = project._load()
            except DamagedError as error:
                raise project._salvage() or error from None
            project._start_log()
        return project, script

    @classmethod
    def _open_read_only(cls, path: Path, file: Path) -> tuple[Self, Script]:
        """From a copy, since SQLite has to write to take in the log that a crash left behind."""
        with TemporaryDirectory() as folder:
            copy = shutil.copyfile(file, Path(folder, "copy.dub"))
            with suppress(FileNotFoundError):
                shutil.copyfile(_log_of(file), _log_of(copy))
            with closing(cls(path, copy)) as project:
                project.read_only = True
                return project, project._load()

    def check_writable(self) -> None:
        if self.read_only:
            raise FileError(self.path, f"{READ_ONLY}; work on a copy in another folder")
        # SQLite would go on writing to a file that nobody can open again.
        with named_errors(self.path):
            if not self._file.exists():
                raise FileError(self.path, "the project was moved or deleted while it was open")

    def store(self, change: Change) -> None:
        with self._transaction():
            self._put_change(change)

    def store_results(self, engine: EngineSettings, results: Iterable[Result]) -> None:
        with self._transaction():
            self._put_results(engine, results)

    def checkpoint(self) -> None:
        """Move the log into the .dub file and flush it to disk. Too slow for every key press."""
        if not self.read_only:
            with self._turn, named_errors(self.path):
                self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._database.close()

    def copy_beside(self, label: str, script: Script) -> Path:
        """Store a script under this project's name, with a label and the first free number."""
        names = (self.path.with_stem(f"{self.path.stem} {label} {n}") for n in count(1))
        path = next(name for name in names if not name.exists())
        Project.create(path, script).close()
        return path

    def _salvage(self) -> FileError | None:
        """Most of a project is candidates, so damage often spares all that a person did."""
        with suppress(FileError), named_errors(self.path):
            self._database.execute("PRAGMA writable_schema = ON")  # to read a file cut short
            script = self._load_work()
            with suppress(FileError), named_errors(self.path):
                self._put_in_order(script)
            copy = self.copy_beside("recovered", script)
            rescue = f"its lines and dubs were copied to “{copy.name}”; open that and check them"
            return FileError(self.path, f"{DAMAGED}; {rescue}")
        return None

    def _fill(self, script: Script) -> None:
        self._database.execute("PRAGMA journal_mode = MEMORY")  # a failed draft is thrown away
        with self._transaction():
            for statement in _SCHEMA:
                self._database.execute(statement)
            self._put_change(
                Change(tuple(script.utterances.values()), script.settings, script.cues)
            )
            for (engine, _), result in script.results.copy().items():  # more may arrive
                self._put_results(engine, [result])
        self._start_log()

    def _start_log(self) -> None:
        # A commit to the log outlives a killed process without waiting for the disk.
        self._database.execute("PRAGMA journal_mode = WAL")
        self._database.execute("PRAGMA synchronous = NORMAL")

    def _version(self) -> int:
        return int(self._database.execute("PRAGMA user_version").fetchone()[0])

    def _check_format(self) -> None:
        (application,) = self._database.execute("PRAGMA application_id").fetchone()
        if application != APPLICATION_ID:
            raise FileError(self.path, "not a dubeditor project")
        if self._version() > FORMAT_VERSION:
            cause = "the project was saved by a newer version of dubeditor; update to open it"
            raise FileError(self.path, cause)
        if self._database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedError(self.path, "its pages do not add up")

    def _rows(self, table: str) -> bytes:
        query = self._database.execute(f"SELECT {_bytes_of('json')} FROM {table} ORDER BY id")
        return b"[%b]" % b",".join(data for (data,) in query)

    def _order(self) -> list[int]:
        if self._version() < 2:
            query = self._database.execute("SELECT id FROM utterances ORDER BY id")
            return [key for (key,) in query]
        return msgspec.json.decode(self._rows("line_order"), type=tuple[list[int]])[0]

    def _put_in_order(self, script: Script) -> None:
        order = self._order()
        if sorted(order) != sorted(script.utterances):
            raise DamagedError(self.path, "its lines have lost their order")
        script.utterances = {key: script.utterances[key] for key in order}

    def _load_work(self) -> Script:
        """Everything but the candidates and the order of the lines."""
        rows, decode = self._rows, msgspec.json.decode
        (settings,) = decode(rows("settings"), type=tuple[Settings])
        script = Script(
            settings,
            decode(rows("cues"), type=list[Cue]),
            decode(rows("utterances"), type=list[Utterance]),
        )
        for utterance in script.utterances.values():
            cues = [span.cue for span in utterance.spans]
            if not cues or min(cues) < NO_CUE or max(cues) >= len(script.cues):
                raise DamagedError(self.path, "a line has lost its cue")
        return script

    def _load(self) -> Script:
        self._check_format()
        script, decode = self._load_work(), msgspec.json.decode
        self._put_in_order(script)
        query = f"SELECT {_bytes_of('engine')}, {_bytes_of('json')} FROM results ORDER BY id"
        for engine, text in self._database.execute(query):
            script.add_result(decode(engine, type=EngineSettings), decode(text, type=Result))
        return script

    def _put(self, table: str, rows: Iterable[tuple[int, object]]) -> None:
        self._database.executemany(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?)",
            ((key, _json(value)) for key, value in rows),
        )

    def _put_change(self, change: Change) -> None:
        if change.cues is not None:
            self._database.execute("DELETE FROM cues")
            self._database.execute("DELETE FROM utterances")
            self._put("cues", enumerate(change.cues))
            self._put_order([utterance.id for utterance in change.utterances])
        elif change.rows or change.removed:
            self._put_order(change.arrange(self._order()))
            for key in change.removed:
                self._database.execute("DELETE FROM utterances WHERE id = ?", (key,))
        self._put("utterances", ((utterance.id, utterance) for utterance in change.utterances))
        if change.settings:
            self._put("settings", [(0, change.settings)])

    def _put_order(self, order: list[int]) -> None:
        for statement in _ORDER_SCHEMA:
            self._database.execute(statement)
        self._put("line_order", [(0, order)])

    def _put_results(self, engine: EngineSettings, results: Iterable[Result]) -> None:
        self._database.executemany(
            "INSERT INTO results (engine, json) VALUES (?, ?)",
            ((_json(engine), _json(result)) for result in results),
        )

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self.check_writable()
        with self._turn, named_errors(self.path), self._database:
            self._database.execute("BEGIN")
            yield

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            with named_errors(self.path):
                yield
        except FileError:
            self.close()
            raise
