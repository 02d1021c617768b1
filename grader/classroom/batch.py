"""Grading a class: store every attempt, grade what is new or stale, and publish the marks.

Each step can be repeated, and each result is committed as it arrives, so a run that was killed
only needs running again.
"""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.enrolment import Enrolment, Owners
from grader.classroom.fingerprint import Fingerprint, fingerprint
from grader.classroom.intake.choice import choose_assignments
from grader.classroom.intake.hand_ins import Contents, Delivery, HandIn, Omission, sort_files
from grader.classroom.intake.roster import read_roster
from grader.classroom.intake.sources import open_source
from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register, rules_of
from grader.classroom.records import Attempt, Intake, Origin
from grader.classroom.reports.attention import Concern, attention
from grader.classroom.reports.outputs import Move, Outputs, save, taking_turns
from grader.classroom.tables import csv_bytes
from grader.course import Course
from grader.engine import Job
from grader.errors import CourseError, InputError
from grader.language import localize, say
from grader.result import Note, Result, Status

Progress = Callable[[int, int], None]  # called with how many are graded, and of how many


class Grader(Protocol):
    """What a batch needs of an engine."""

    @property
    def jobs(self) -> int: ...
    @property
    def protections(self) -> tuple[str, ...]: ...
    def submit(self, job: Job) -> Future[Result]: ...
    def check(self, ids: tuple[str, ...]) -> None: ...


class Batch(Struct, frozen=True):
    course: Course
    source: Path
    out: Path
    language: str = "en"
    assignment: str | None = None
    roster: Path | None = None
    layout: str | None = None


class Outcome(Struct, frozen=True):
    register: Register  # its gradebook is closed
    layout: str
    standings: list[Standing]
    graded: int
    moves: list[Move]
    concerns: list[Concern]


class Ledger:
    """What became of each file of the source."""

    def __init__(self, omissions: Sequence[Omission]) -> None:
        self.omitted = [(omission, "") for omission in omissions]
        self.taken: dict[tuple[str, str], set[int]] = defaultdict(set)  # by file and student
        self.students: set[str] = set()

    def rows(self, standings: Sequence[Standing], language: str) -> Iterator[tuple[str, ...]]:
        counted = {one.student: one.counted.id for one in standings if one.counted}
        yield "file", "student", "fate", "reason"
        for (file, student), attempts in self.taken.items():
            fate = "graded" if counted.get(student) in attempts else "superseded"
            yield file, student, fate if student in counted else "dropped", ""
        for omission, student in self.omitted:
            yield omission.file, student, "set aside", localize(omission.reason, language)


def run_batch(batch: Batch, engine: Grader, progress: Progress = lambda *_: None) -> Outcome:
    course, source, out = batch.course, batch.source.resolve(), batch.out.resolve()
    if source == out or source.is_relative_to(out / "feedback"):
        raise InputError(say("Choose an --out folder that is not the folder of submissions."))
    if out.is_file():
        raise InputError(say("{out} is a file. Give --out a folder.", out=batch.out))
    if batch.assignment:
        rules_of(course, batch.assignment)
    people = read_roster(batch.roster) if batch.roster else []
    with open_source(batch.source, [out, course.root, batch.roster or out]) as files:
        delivery = sort_files(batch.source, files, batch.layout)
        with taking_turns(out, batch.language), Gradebook(out) as book:
            name = batch.assignment or choose_assignments(course, delivery, book.assignments())
            register = Register(book, course, name)
            current = fingerprint(course, register.rules.items, engine.protections)
            senders = dict.fromkeys(s for hand_in in delivery.hand_ins for s in hand_in.senders)
            with book.transaction():
                students = Enrolment(book, people).apply(name, senders)
            book.requeue(name, current)
            ledger = _store(register, delivery, students)
            queue, outputs = book.queue(name), Outputs(register, batch.language)
            _grade(queue, engine, register, current, progress, outputs)
            _catch_up(register, engine, progress)
            standings = register.standings()
            _remember(register, ledger, standings)
            save(out / "files.csv", csv_bytes(ledger.rows(standings, batch.language)))
            moves, concerns = outputs.publish(standings), attention(register, standings)
            return Outcome(register, delivery.layout, standings, len(queue), moves, concerns)


def _store(register: Register, delivery: Delivery, students: Owners) -> Ledger:
    ledger, waiting = Ledger(delivery.omissions), deque(delivery.hand_ins)
    while waiting:
        with register.book.transaction():  # flushing to disk for each one would take most time
            until = time.monotonic() + 0.25
            while waiting and time.monotonic() < until:
                _store_one(register, waiting.popleft(), students, ledger)
    return ledger


def _store_one(register: Register, hand_in: HandIn, students: Owners, ledger: Ledger) -> None:
    book, contents = register.book, Contents(hand_in)
    everyone = [student for sender in hand_in.senders for student in students[sender]]
    for sender in hand_in.senders:
        origin = Origin(
            sender=sender,
            team=min(everyone) if everyone[1:] else "",
            marked_late=hand_in.marked_late,
            refusal=contents.refusal,
            blameless=contents.blameless,
        )
        for student in students[sender]:
            number = book.add_attempt(
                register.assignment, student, contents.files, hand_in.received, origin
            )
            for file in contents.taken:
                ledger.taken[file, student].add(number)
    ledger.students.update(everyone)
    ledger.omitted += [(omission, everyone[0]) for omission in contents.omissions]


def _catch_up(register: Register, engine: Grader, progress: Progress) -> None:
    """Grade the work that a new roster has moved in the course's other assignments."""
    book, course = register.book, register.course
    for name, intake in book.recall("intake", Intake).items():
        if intake.course == str(course.root) and (queue := book.queue(name)):
            with suppress(InputError, CourseError):  # it stays ungraded until its own batch
                other = Register(book, course, name)
                current = fingerprint(course, other.rules.items, engine.protections)
                _grade(queue, engine, other, current, progress)


def _grade(
    queue: list[Attempt],
    engine: Grader,
    register: Register,
    current: Fingerprint,
    progress: Progress,
    outputs: Outputs | None = None,
) -> None:
    if not queue:
        return
    book, items, waiting = register.book, register.rules.items, iter(queue)
    left = Counter(attempt.student for attempt in queue)
    running: dict[Future[Result], Attempt] = {}

    def keep_busy() -> None:
        for attempt in islice(waiting, 2 * engine.jobs + 2 - len(running)):
            running[engine.submit(Job(book.files(attempt.id), items, attempt.student))] = attempt

    engine.check(items)
    keep_busy()
    progress(graded := 0, len(queue))
    while running:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            attempt = running.pop(future)
            keep_busy()
            result = _explained(future.result(), attempt.origin)
            book.save_result(attempt.id, result, current)
            progress(graded := graded + 1, len(queue))
            left[attempt.student] -= 1
            if outputs and not left[attempt.student]:
                standing = register.standing(attempt.student)
                outputs.write_page(standing, result if len(standing.attempts) == 1 else None)


def _explained(result: Result, origin: Origin) -> Result:
    """The engine saw only that files were lacking; the intake knows why."""
    if not (origin.refusal and result.unreadable):
        return result
    if not origin.blameless:
        return replace(result, unreadable=origin.refusal)
    fault = {"status": Status.GRADER_ERROR, "notes": (Note(message=origin.refusal),)}
    return Result(files=(), exercises=tuple(replace(item, **fault) for item in result.exercises))


def _remember(register: Register, ledger: Ledger, standings: Sequence[Standing]) -> None:
    intake = Intake(
        course=str(register.course.root),
        set_aside=tuple((one.file, one.reason) for one, _ in ledger.omitted if not one.routine),
        gone=tuple(s.student for s in standings if s.attempts and s.student not in ledger.students),
    )
    register.book.remember("intake", register.assignment, intake)
