"""Every attempt with its files and raw result, the roster, and instructors' decisions.

Final marks are never stored: `policy` works them out from these whenever they are needed.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from grader.classroom.fingerprint import Fingerprint
from grader.classroom.marks.database import Database
from grader.classroom.records import Attempt, Entry, Origin, Person, Scores, Sender, scores_of
from grader.classroom.similarity import sketch
from grader.errors import InputError
from grader.language import say
from grader.result import Result, Status, dump_result, load_result

T = TypeVar("T")
FILE_NAME = "gradebook.sqlite"


class Gradebook(Database):
    """Safe to share between threads."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not (folder / FILE_NAME).is_file():
            raise InputError(
                say(
                    "{folder} has no gradebook. Give the --out folder of `grade batch` or "
                    "`grade serve`.",
                    folder=folder,
                )
            )
        super().__init__(folder / FILE_NAME)

    def add_attempt(
        self,
        assignment: str,
        student: str,
        files: dict[str, bytes],
        received: datetime | None,
        origin: Origin | None = None,
    ) -> int:
        """Store an attempt and queue it. The same attempt again only becomes the latest."""
        origin = origin or Origin(sender=Sender(id=student))
        digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        whose = (assignment, student)
        what = (origin.sender.key, received and received.isoformat(), _checksum(digests))
        with self.transaction():
            [(last,)] = self.query(
                "SELECT ifnull(max(position), 0) FROM attempts "
                "WHERE assignment = ? AND student = ?",
                *whose,
            )
            for number, position, stored in self.query(
                "SELECT id, position, origin FROM attempts WHERE assignment = ? AND student = ? "
                "AND sender = ? AND received IS ? AND checksum = ?",
                *whose,
                *what,
            ):
                if _decode(stored, Origin).marked_late != origin.marked_late:
                    continue  # the same files again, after the deadline
                if (position, stored) != (last, _encode(origin)):
                    self.query(
                        "UPDATE attempts SET position = ?, origin = ?, queued = queued OR ? "
                        "WHERE id = ?",
                        *(last + 1, _encode(origin), not files, number),
                    )
                return int(number)
            self.query(
                "INSERT INTO attempts (assignment, student, sender, received, checksum, position, "
                "origin) VALUES (?, ?, ?, ?, ?, ?, ?)",
                *(*whose, *what, last + 1, _encode(origin)),
            )
            [(number,)] = self.query("SELECT last_insert_rowid()")  # RETURNING needs SQLite 3.35
            for name, digest in digests.items():
                self.query("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest, files[name])
                self.query("INSERT INTO files VALUES (?, ?, ?)", number, name, digest)
            return int(number)

    def move_attempt(self, attempt: Attempt, student: str, team: str) -> None:
        origin = _encode(replace(attempt.origin, team=team))
        self.query(  # graded again, since the student decides a quiz's variants
            "UPDATE attempts SET student = ?, origin = ?, queued = queued OR ? WHERE id = ?",
            *(student, origin, student != attempt.student, attempt.id),
        )

    def discard_copy(self, attempt: Attempt) -> None:
        """Only for a hand-in that another member of its group still holds."""
        for table in ("files", "results", "server_previews"):
            self.query(f"DELETE FROM {table} WHERE attempt = ?", attempt.id)
        self.query("DELETE FROM attempts WHERE id = ?", attempt.id)

    def move_entries(
        self, assignment: str, old: str, new: str, follows: Callable[[Entry], bool]
    ) -> list[Entry]:
        select = "SELECT id, entry FROM entries WHERE assignment = ? AND student = ? ORDER BY id"
        moved = []
        for number, stored in self.query(select, assignment, old):
            if follows(entry := _decode(stored, Entry)):
                self.query("UPDATE entries SET student = ? WHERE id = ?", new, number)
                moved.append(entry)
        return moved

    def attempt(self, number: int) -> Attempt | None:
        return next(iter(self._attempts("id = ?", number)), None)

    def attempts(self, assignment: str, student: str | None = None) -> list[Attempt]:
        """By student, each one's in the order in which they were stored."""
        where, values = _scope(assignment, student)
        return self._attempts(f"{where} ORDER BY student, position", *values)

    def copies(self, attempt: Attempt) -> list[Attempt]:
        """The same hand-in as the other members of its group hold it."""
        if not attempt.origin.team:
            return []
        where = "assignment = ? AND checksum = ? AND student != ? ORDER BY student, position"
        alike = self._attempts(where, attempt.assignment, attempt.checksum, attempt.student)
        return list({a.student: a for a in alike if a.origin.team == attempt.origin.team}.values())

    def queue(self, assignment: str | None = None) -> list[Attempt]:
        """The attempts that await grading, oldest first."""
        return self._attempts(
            "queued AND assignment = ifnull(?, assignment) ORDER BY id", assignment
        )

    def requeue(self, assignment: str, fingerprint: Fingerprint) -> None:
        """Queue what was graded with another suite or environment, or met a grader error."""
        with self.transaction():
            self.query(
                "UPDATE attempts SET queued = 1 WHERE assignment = ? AND NOT queued "
                "AND (fingerprint != ? OR json_extract(CAST(scores AS TEXT), '$[0]') = ?)",
                *(assignment, fingerprint.digest, Status.GRADER_ERROR.value),
            )

    def assignments(self) -> list[str]:
        return [name for (name,) in self.query("SELECT DISTINCT assignment FROM attempts")]

    def students(self, assignment: str) -> list[str]:
        select = "SELECT DISTINCT student FROM attempts WHERE assignment = ?"
        return [student for (student,) in self.query(select, assignment)]

    def files(self, attempt: int) -> dict[str, bytes]:
        select = "SELECT name, content FROM files JOIN contents USING (digest) WHERE attempt = ?"
        return dict(self.query(f"{select} ORDER BY name", attempt))

    def save_result(self, attempt: int, result: Result, fingerprint: Fingerprint) -> None:
        """Record a raw result and take its attempt off the queue."""
        sketches = {item.id: sketch(item.code) for item in result.exercises if item.code}
        stored = (datetime.now(UTC).isoformat(), msgspec.msgpack.encode(sketches))
        scores, whole = _encode(scores_of(result)), dump_result(result)
        with self.transaction(flush=False):  # after a power cut it is simply graded again
            self.query(
                "INSERT OR IGNORE INTO fingerprints VALUES (?, ?)",
                *(fingerprint.digest, fingerprint.details),
            )
            self.query("REPLACE INTO results VALUES (?, ?, ?, ?)", attempt, *stored, whole)
            self.query(
                "UPDATE attempts SET queued = 0, revision = revision + 1, fingerprint = ?, "
                "scores = ? WHERE id = ?",
                *(fingerprint.digest, scores, attempt),
            )

    def result(self, attempt: int) -> Result | None:
        rows = self.query("SELECT result FROM results WHERE attempt = ?", attempt)
        return load_result(rows[0][0]) if rows else None

    def sketches(self, attempt: int) -> dict[str, bytes]:
        rows = self.query("SELECT sketches FROM results WHERE attempt = ?", attempt)
        return msgspec.msgpack.decode(rows[0][0], type=dict[str, bytes]) if rows else {}

    def enter(self, assignment: str, entry: Entry) -> None:
        with self.transaction():
            self.query(
                "INSERT INTO entries (assignment, student, entry) VALUES (?, ?, ?)",
                *(assignment, entry.student, _encode(entry)),
            )

    def history(self, assignment: str, student: str | None = None) -> list[Entry]:
        """Oldest first."""
        where, values = _scope(assignment, student)
        rows = self.query(f"SELECT student, entry FROM entries WHERE {where} ORDER BY id", *values)
        return [replace(_decode(entry, Entry), student=who) for who, entry in rows]

    def enrol(self, people: Iterable[Person]) -> None:
        with self.transaction():
            self.query("DELETE FROM roster")
            for person in people:
                self.query("REPLACE INTO roster VALUES (?, ?)", person.id, _encode(person))

    def invited(self) -> set[str]:
        """The ids that have, or once had, a token for the server."""
        select = "SELECT name FROM server_accounts WHERE role = 'student'"
        return {name for (name,) in self.query(select)}

    def rename(self, new_ids: Mapping[str, str]) -> None:
        """All at once, since one student's new id may be another's old one."""
        for table, more in (("entries", ""), ("attempts", ", queued = 1")):
            for number, old in self.query(f"SELECT id, student FROM {table}") if new_ids else ():
                if new := new_ids.get(old):
                    self.query(f"UPDATE {table} SET student = ?{more} WHERE id = ?", new, number)

    def roster(self) -> list[Person]:
        return [_decode(row[0], Person) for row in self.query("SELECT person FROM roster")]

    def person(self, student: str) -> Person | None:
        rows = self.query("SELECT person FROM roster WHERE student = ?", student)
        return _decode(rows[0][0], Person) if rows else None

    def remember(self, topic: str, key: str, value: object) -> None:
        """Keep a memo on the last run, such as what a page was made from. None forgets it."""
        with self.transaction(flush=False):
            if value is None:
                self.query("DELETE FROM memos WHERE topic = ? AND key = ?", topic, key)
            else:
                self.query("REPLACE INTO memos VALUES (?, ?, ?)", topic, key, _encode(value))

    def recall(self, topic: str, shape: type[T]) -> dict[str, T]:
        """The memos on a topic, the most recent last."""
        rows = self.query("SELECT key, value FROM memos WHERE topic = ? ORDER BY rowid", topic)
        return {key: _decode(value, shape) for key, value in rows}

    def _attempts(self, where: str, *values: object) -> list[Attempt]:
        columns = "id, assignment, student, received, checksum, origin, queued, scores, revision"
        rows = self.query(f"SELECT {columns} FROM attempts WHERE {where}", *values)
        return list(map(_attempt, rows))


def _attempt(row: Any) -> Attempt:
    number, assignment, student, time, checksum, origin, queued, scores, revision = row
    received, origin = time and datetime.fromisoformat(time), _decode(origin, Origin)
    state = (bool(queued), scores and _decode(scores, Scores), revision)
    return Attempt(number, assignment, student, received, checksum, origin, *state)


def _scope(assignment: str, student: str | None) -> tuple[str, tuple[str, ...]]:
    if student is None:
        return "assignment = ?", (assignment,)
    return "assignment = ? AND student = ?", (assignment, student)


def _checksum(digests: dict[str, str]) -> str:
    """Names count, since a file's name can decide how it is read."""
    return hashlib.sha256(_encode(sorted(digests.items()))).hexdigest()


def _encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=str)


def _decode(stored: bytes, shape: type[T]) -> T:
    value: T = _decoder(shape).decode(stored)  # type: ignore[arg-type]
    return value


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    # A class has few distinct scores, and sharing them saves most of the time and memory.
    return msgspec.json.Decoder(shape, dec_hook=lru_cache(4096)(lambda _, text: Fraction(text)))
