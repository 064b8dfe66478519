"""Every show's translation memory, in one SQLite file that several windows share."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple
from itertools import islice
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from dubeditor.errors import DubError, FileError
from dubeditor.formats.tmx import Pair
from dubeditor.workflow.memory.episode import Episode, Match, Show, as_remembered

APPLICATION_ID = int.from_bytes(b"DubM")
FORMAT_VERSION = 1
MAX_IMPORTED = 250_000  # pairs in one file
CLOSE = 0.7  # the least similarity that is still of use
MOST_MATCHES = 3

_WAIT_S = 20  # for another window's import
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    """CREATE TABLE shows (id INTEGER PRIMARY KEY, name TEXT NOT NULL, place TEXT NOT NULL,
        source TEXT NOT NULL, target TEXT NOT NULL, UNIQUE (name, place, source, target))""",
    # An imported file has neither path nor fingerprint.
    """CREATE TABLE origins (id INTEGER PRIMARY KEY, show INTEGER NOT NULL REFERENCES shows,
        title TEXT NOT NULL, path TEXT UNIQUE, fingerprint INTEGER)""",
    # Rows never change and ids are never used again, so a reader needs only those past its last.
    """CREATE TABLE entries (id INTEGER PRIMARY KEY AUTOINCREMENT, show INTEGER NOT NULL,
        origin INTEGER NOT NULL REFERENCES origins ON DELETE CASCADE, line INTEGER,
        key TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL)""",
    "CREATE INDEX by_key ON entries (show, key)",
    "CREATE INDEX by_origin ON entries (origin, line)",
)
_SHOW = "SELECT id FROM shows WHERE (name, place, source, target) = (?, ?, ?, ?)"
_INSERT = "INSERT INTO entries (show, origin, line, key, source, target) VALUES (?, ?, ?, ?, ?, ?)"
_SIGNS = re.compile(r"[\s!-/:-@\[-`{-¿\u2010-\u205e\u3000-\u303f！，：；？]+")
_QUOTES = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})


def _key(source: str) -> str:
    return _SIGNS.sub(" ", source.casefold()).strip() or source


class Memory:
    """For use from one thread. The file is opened when it is first needed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        # The keys of one show, up to one entry. Those since removed lead to no entry.
        self._keys: dict[str, None] = {}
        self._show: int | None = None
        self._last = 0

    def close(self) -> None:
        if self._database:
            self._database.close()

    def record(self, episode: Episode, approved: Mapping[int, Pair]) -> None:
        """Make the episode's entries those of `approved`, whatever they were."""
        with self._transaction("IMMEDIATE") as database:
            show = _made_show(database, episode.show)
            origin = _origin(database, show, episode)
            rows = database.execute(
                "SELECT line, source, target FROM entries WHERE origin = ?", (origin,)
            )
            held = {line: (source, target) for line, source, target in rows}
            # Most lines are remembered just as they stand, which saves tidying them again.
            wanted = {
                line: pair if held.get(line) == pair else as_remembered(pair)
                for line, pair in approved.items()
            }
            gone = [(origin, line) for line, pair in held.items() if wanted.get(line) != pair]
            database.executemany("DELETE FROM entries WHERE origin = ? AND line = ?", gone)
            new = [(line, pair) for line, pair in wanted.items() if held.get(line) != pair]
            database.executemany(
                _INSERT, ((show, origin, n, _key(p[0]), *p) for n, p in new if all(p))
            )

    def matches(self, episode: Episode, line_id: int, source: str) -> list[Match]:
        """Different translations: the closest first, and of equals the latest."""
        source = " ".join(source.split()).translate(_QUOTES)
        found: dict[str, Match] = {}
        with self._transaction() as database:
            show = _show_id(database, episode.show)
            for key, similarity in self._similar(database, show, _key(source)):
                rows = database.execute(
                    """SELECT source, target, title, path IS NULL, max(entries.id) AS latest
                    FROM entries JOIN origins ON origins.id = origin
                    WHERE entries.show = ? AND key = ? AND NOT (path IS ? AND line IS ?)
                    GROUP BY source, target ORDER BY latest DESC""",
                    (show, key, episode.path, line_id),
                )
                near = min(99, round(100 * similarity))
                alike = [
                    Match(
                        own,
                        text,
                        100 if own.translate(_QUOTES) == source else near,
                        title,
                        bool(imported),
                    )
                    for own, text, title, imported, _ in rows
                ]
                for match in sorted(alike, key=lambda match: -match.percent):
                    found.setdefault(match.text, match)
                if len(found) >= MOST_MATCHES:
                    break
        return list(found.values())[:MOST_MATCHES]

    def add(self, show: Show, title: str, pairs: Iterable[Pair]) -> int:
        """All of them or none. Returns how many the memory did not have yet."""
        read = list(islice(pairs, MAX_IMPORTED + 1))  # before other windows have to wait
        if len(read) > MAX_IMPORTED:
            raise DubError(f"{title} has more than the limit of {MAX_IMPORTED:,} translations.")
        known = set(self.pairs(show))
        new = [(_key(pair[0]), *pair) for pair in dict.fromkeys(read) if pair not in known]
        with self._transaction("IMMEDIATE") as database:
            owner = _made_show(database, show)
            origin = database.execute(
                "INSERT INTO origins (show, title) VALUES (?, ?)", (owner, title)
            ).lastrowid
            database.executemany(_INSERT, ((owner, origin, None, *entry) for entry in new))
        return len(new)

    def forget(self, show: Show, title: str) -> None:
        """Take out what was imported from files of this name."""
        with self._transaction("IMMEDIATE") as database:
            database.execute(
                "DELETE FROM origins WHERE show = ? AND title = ? AND path IS NULL",
                (_show_id(database, show), title),
            )

    def pairs(self, show: Show) -> list[Pair]:
        """Each once, the oldest first."""
        with self._transaction() as database:
            query = "SELECT source, target FROM entries WHERE show = ? ORDER BY id"
            return list(dict.fromkeys(database.execute(query, (_show_id(database, show),))))

    def show_names(self) -> list[str]:
        with self._transaction() as database:
            query = """SELECT DISTINCT name FROM shows JOIN origins ON show = shows.id
                WHERE name != '' ORDER BY name"""
            return [name for (name,) in database.execute(query)]

    def _similar(
        self, database: sqlite3.Connection, show: int | None, key: str
    ) -> list[tuple[str, float]]:
        if show != self._show:
            self._keys, self._show, self._last = {}, show, 0
        query = "SELECT id, key FROM entries WHERE id > ? AND +show = ? ORDER BY id"
        for entry, new in database.execute(query, (self._last, show)):
            self._keys[new], self._last = None, entry
        scorer = Levenshtein.normalized_similarity
        found = process.extract(
            key, list(self._keys), scorer=scorer, score_cutoff=CLOSE, limit=None
        )
        return [(each, similarity) for each, similarity, _ in found]

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        try:
            self._database = self._database or _connect(self.path)
            with self._database as database:
                database.execute(f"BEGIN {kind}")
                yield database
        except (sqlite3.Error, OSError) as error:
            raise FileError(
                self.path, f"the translation memory cannot be used ({error})"
            ) from error


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=_WAIT_S, isolation_level=None)
    try:
        with database:
            database.execute("BEGIN IMMEDIATE")
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SCHEMA:
                    database.execute(statement)
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise FileError(path, "this is not a translation memory of dubeditor's")
        if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise FileError(path, "the translation memory is from a newer dubeditor")
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
            database.execute(f"PRAGMA {setting}")
    except BaseException:
        database.close()
        raise
    return database


def _show_id(database: sqlite3.Connection, show: Show) -> int | None:
    row = database.execute(_SHOW, astuple(show)).fetchone()
    return row[0] if row else None


def _made_show(database: sqlite3.Connection, show: Show) -> int | None:
    database.execute("INSERT OR IGNORE INTO shows VALUES (NULL, ?, ?, ?, ?)", astuple(show))
    return _show_id(database, show)


def _origin(database: sqlite3.Connection, show: int | None, episode: Episode) -> int:
    """What the episode left in another show, or under a name that is gone, is taken out."""
    database.execute("DELETE FROM origins WHERE path = ? AND show != ?", (episode.path, show))
    twins = database.execute(
        """SELECT path FROM origins JOIN shows ON shows.id = show
        WHERE fingerprint = ? AND target = ? AND path != ?""",
        (episode.fingerprint, episode.show.target_language, episode.path),
    )
    moved = [(path,) for (path,) in twins if not os.path.exists(path)]  # noqa: PTH110
    database.executemany("DELETE FROM origins WHERE path = ?", moved)
    database.execute(
        """INSERT INTO origins (show, title, path, fingerprint) VALUES (?, ?, ?, ?)
        ON CONFLICT (path) DO UPDATE SET fingerprint = excluded.fingerprint""",
        (show, episode.title, episode.path, episode.fingerprint),
    )
    query = "SELECT id FROM origins WHERE path = ?"
    return int(database.execute(query, (episode.path,)).fetchone()[0])
