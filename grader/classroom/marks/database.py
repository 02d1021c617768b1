"""The gradebook's SQLite file: its schema, migrations and transactions."""

import sqlite3
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from grader.errors import GraderError, InputError
from grader.language import say

APPLICATION_ID = int.from_bytes(b"FGrd")

# Step n takes a gradebook from version n to n + 1. Append steps; never change a released one.
MIGRATIONS = [
    """
    CREATE TABLE roster (student TEXT PRIMARY KEY, person BLOB NOT NULL);
    CREATE TABLE contents (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, assignment TEXT NOT NULL, student TEXT NOT NULL,
        sender TEXT NOT NULL, position INTEGER NOT NULL, received TEXT, checksum TEXT NOT NULL,
        origin BLOB NOT NULL, queued INTEGER NOT NULL DEFAULT 1,
        revision INTEGER NOT NULL DEFAULT 0, fingerprint TEXT, scores BLOB);
    CREATE INDEX attempts_by_student ON attempts (assignment, student, position);
    CREATE INDEX attempts_by_sender ON attempts (assignment, sender);
    CREATE INDEX attempts_queued ON attempts (id) WHERE queued;
    CREATE TABLE files (
        attempt INTEGER REFERENCES attempts, name TEXT, digest TEXT NOT NULL REFERENCES contents,
        PRIMARY KEY (attempt, name));
    CREATE TABLE results (
        attempt INTEGER PRIMARY KEY REFERENCES attempts, graded_at TEXT NOT NULL,
        sketches BLOB NOT NULL, result BLOB NOT NULL);
    CREATE TABLE fingerprints (digest TEXT PRIMARY KEY, details BLOB NOT NULL);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, assignment TEXT NOT NULL, student TEXT NOT NULL,
        entry BLOB NOT NULL);
    CREATE INDEX entries_by_student ON entries (assignment, student);
    CREATE TABLE memos (topic TEXT, key TEXT, value BLOB NOT NULL, PRIMARY KEY (topic, key))
    """,
    """
    CREATE TABLE server_accounts (
        id INTEGER PRIMARY KEY, role TEXT NOT NULL, name TEXT NOT NULL, token TEXT UNIQUE,
        UNIQUE (role, name));
    CREATE TABLE server_sessions (
        secret TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES server_accounts,
        expires REAL NOT NULL);
    CREATE INDEX server_sessions_by_account ON server_sessions (account, expires);
    CREATE TABLE server_uploads (
        student TEXT, key TEXT, attempt INTEGER NOT NULL REFERENCES attempts, size INTEGER NOT NULL,
        PRIMARY KEY (student, key));
    CREATE TABLE server_previews (
        attempt INTEGER PRIMARY KEY REFERENCES attempts, result BLOB NOT NULL);
    CREATE TABLE server_answers (
        assignment TEXT, student TEXT, quiz TEXT, question TEXT, saved BLOB NOT NULL,
        PRIMARY KEY (assignment, student, quiz, question));
    CREATE TABLE server_releases (assignment TEXT PRIMARY KEY);
    CREATE TABLE server_comments (
        id INTEGER PRIMARY KEY AUTOINCREMENT, target TEXT NOT NULL, mark TEXT NOT NULL,
        words TEXT NOT NULL, UNIQUE (target, mark, words))
    """,
]


class Database:
    """One connection that threads take turns on. Other processes may use the file meanwhile."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._guarded():
            self._connection = sqlite3.connect(
                path, timeout=60, isolation_level=None, check_same_thread=False
            )
        try:
            with suppress(OSError):  # also a restored copy. SQLite's other files follow this mode
                path.chmod(path.stat().st_mode & ~stat.S_IRWXO)
            self._migrate()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._guarded():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self, *, flush: bool = True) -> Iterator[None]:
        """Make several steps one, with no other writer between them. An inner one joins the outer.

        A commit survives the death of the process; with `flush`, a power cut too.
        """
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            self.query(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            with self._connection:
                self.query("BEGIN IMMEDIATE")
                yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                message = say(
                    "Cannot use the gradebook {path}: {reason}. What it had saved is kept. If the "
                    "disk is full, make room and run again; if it is damaged, restore a copy.",
                    path=self.path,
                    reason=error,
                )
                raise GraderError(message) from error

    def _migrate(self) -> None:
        version = self._version()
        self._use_wal()  # every time, since a backup does not keep it
        if version < len(MIGRATIONS):
            with self.transaction():
                for step in MIGRATIONS[self._version() :]:
                    for statement in step.split(";"):
                        self.query(statement)
                self.query(f"PRAGMA application_id = {APPLICATION_ID}")
                self.query(f"PRAGMA user_version = {len(MIGRATIONS)}")
        self.query("PRAGMA foreign_keys = ON")

    def _use_wal(self) -> None:
        """SQLite's timeout does not cover two processes that switch at the same moment."""
        for _ in range(100):
            with suppress(sqlite3.OperationalError):
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            time.sleep(0.02)
        self.query("PRAGMA journal_mode = WAL")

    def _version(self) -> int:
        [(application, version, tables)] = self.query(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if tables and application != APPLICATION_ID:
            raise InputError(
                say("{path} is not a Fairgrade gradebook. Choose another --out.", path=self.path)
            )
        if version > len(MIGRATIONS):
            raise InputError(
                say("{path} was written by a newer Fairgrade. Upgrade Fairgrade.", path=self.path)
            )
        return int(version)
