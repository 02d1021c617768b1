"""The out folder: grades.csv, a page for each student and the class report."""

import hashlib
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct

from grader.classroom.fingerprint import digest_files
from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register
from grader.classroom.reports.feedback import remarks, student_page
from grader.classroom.reports.sheet import grade_rows, shown
from grader.classroom.tables import csv_bytes
from grader.errors import InputError
from grader.language import localize, say
from grader.paths import PACKAGE, TEMPLATES
from grader.result import Result

RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # on Windows


class Move(Struct, frozen=True):
    """A total that is not what the last run gave."""

    student: str
    before: float | None
    after: float | None


class Outputs:
    """Writes a page only when what it shows has changed."""

    def __init__(self, register: Register, language: str) -> None:
        self.register, self.language = register, language
        self.folder = register.book.path.parent
        self._names = page_names(register.book.students(register.assignment))
        self._stamps = register.book.recall("page", str)
        self._sealed_until = register.open_until() if register.rules.quizzes else None
        looks = (PACKAGE / "report", PACKAGE / "locale", Path(__file__).with_name("feedback.py"))
        self._style = digest_files(TEMPLATES, [TEMPLATES]) + digest_files(PACKAGE, looks)

    def write_page(self, standing: Standing, raw: Result | None = None) -> None:
        name = self._names.get(standing.student)
        if name and not self._is_current(name, stamp := self._stamp(standing)):
            page = student_page(self.register, standing, self.language, raw, self._sealed_until)
            (self.folder / "feedback").mkdir(exist_ok=True)
            save(self.folder / "feedback" / name, page.encode())
            self.register.book.remember("page", name, stamp)
            self._stamps[name] = stamp

    def page(self, standing: Standing) -> bytes:
        """Reading a written page is many times quicker than making it."""
        name = self._names.get(standing.student)
        if name and self._is_current(name, self._stamp(standing)):
            return (self.folder / "feedback" / name).read_bytes()
        return student_page(
            self.register, standing, self.language, None, self._sealed_until
        ).encode()

    def publish(self, standings: Sequence[Standing]) -> list[Move]:
        from grader.classroom.reports.overview import class_page

        book, assignment = self.register.book, self.register.assignment
        names = {s.student: self._names[s.student] for s in standings if s.student in self._names}
        for name in self._stamps.keys() - names.values():
            (self.folder / "feedback" / name).unlink(missing_ok=True)
            book.remember("page", name, None)
        for standing in standings:
            self.write_page(standing)
        totals = {one.student: shown(one.total) for one in standings if one.counted}
        earlier = book.recall("totals", dict[str, int | float | None]).get(assignment, {})
        moves = [
            Move(student, earlier[student], after)
            for student, after in totals.items()
            if earlier.get(student, after) != after
        ]
        save(self.folder / "grades.csv", csv_bytes(grade_rows(self.register, standings)))
        links = {student: f"feedback/{quote(name)}" for student, name in names.items()}
        page = class_page(self.register, self.language, links.get, standings, moves)
        save(self.folder / "index.html", page.encode())
        book.remember("totals", assignment, totals)
        book.remember("published", assignment, self.language)
        return moves

    def _stamp(self, standing: Standing) -> str:
        work = standing.counted
        attempt = work and (work.id, work.checksum, work.revision)
        shows = (
            (self._style, self.language, self.register.course.title, standing.label),
            (attempt, standing.state, standing.total, standing.decisions.entries),
            (remarks(self.register, standing), self._sealed_until),
        )
        return hashlib.sha256(msgspec.json.encode(shows, enc_hook=str)).hexdigest()[:20]

    def _is_current(self, name: str, stamp: str) -> bool:
        return self._stamps.get(name) == stamp and (self.folder / "feedback" / name).exists()


def page_names(students: Iterable[str]) -> dict[str, str]:
    """File names that are safe and distinct on every system, and plain where the id is."""
    stems = {student: re.sub(r"[^\w@+,. -]|^[. ]", "_", student)[:60] for student in students}
    uses = Counter(stem.casefold() for stem in stems.values())
    for student, stem in stems.items():
        if stem != student or uses[stem.casefold()] > 1 or RESERVED.match(stem):
            digest = hashlib.sha256(student.encode()).hexdigest()[:10]
            stems[student] = f"{stem.replace('.', '_')[:50]}~{digest}"
    return {student: f"{stem}.html" for student, stem in stems.items()}


def save(path: Path, content: bytes) -> None:
    """No reader ever finds half a file."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except PermissionError:
        message = say("Cannot write {path}. Close it if it is open, then run again.", path=path)
        raise InputError(message) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def taking_turns(folder: Path, language: str) -> Iterator[None]:
    """A second run on one folder waits for the first. A run that dies lets go."""
    from filelock import FileLock, Timeout

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        waiting = say("Waiting for another run to finish in {folder}.", folder=folder)
        print(localize(waiting, language), file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
