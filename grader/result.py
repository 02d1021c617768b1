"""The one result type. The terminal, HTML, JSON and the gradebook all start from it.

A result holds only what its student may see. Fields marked Markdown are an author's words or ours;
every other string may come from the student and must be shown as plain text.
"""

from enum import StrEnum
from fractions import Fraction

import msgspec

from grader.language import Text
from grader.points import ZERO, exact, total


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Gradebooks store records as JSON, so a new field needs a default."""


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    MISSING = "missing"
    GRADER_ERROR = "grader_error"
    UNREADABLE = "unreadable"  # of a whole submission only


class Location(Record, frozen=True, kw_only=True):
    """A line as the student sees it. Cells count from 1 at the top; a script has none."""

    file: str
    cell: int | None = None
    line: int
    text: str = ""
    function: str = ""


class Listing(Record, frozen=True, kw_only=True):
    """Consecutive lines of the student's code."""

    file: str
    cell: int | None = None
    first_line: int
    source: str


class Note(Record, frozen=True, kw_only=True):
    message: Text
    where: Location | None = None


class Error(Record, frozen=True, kw_only=True):
    """An exception, a crash or a breached limit in the student's code."""

    kind: str  # the exception's name; empty for a crash or a limit
    message: Text
    frames: tuple[Location, ...] = ()  # the student's own, outermost first
    advice: Text | None = None


class Evidence(Record, frozen=True, kw_only=True):
    """What a call did, beside what it should have done."""

    call: str = ""  # Python to paste
    expected: Text | None = None
    actual: Text | None = None
    remark: Text | None = None  # the first difference, or the test's own message
    output: str = ""
    error: Error | None = None
    cause: Error | None = None  # an earlier error, at top level, that led to `error`


class TestResult(Record, frozen=True, kw_only=True):
    """One test function with all its cases, or one question of a quiz."""

    __test__ = False

    id: str
    title: Text  # Markdown
    score: Fraction
    max_score: Fraction
    passed: bool
    hidden: bool = False
    advice: Text | None = None  # Markdown
    limit: Text | None = None  # the limit that a hidden test ran into
    evidence: Evidence | None = None  # never on a hidden test
    pending: bool = False  # free text, in `evidence.actual`, that awaits an instructor's mark


class Diagnosis(Record, frozen=True, kw_only=True):
    mistake: str
    explanation: Text  # Markdown


class ExerciseResult(Record, frozen=True, kw_only=True):
    """The marks for one exercise or quiz."""

    id: str
    title: Text
    status: Status
    max_score: Fraction
    is_quiz: bool = False
    unchecked: Fraction = ZERO  # points whose tests or key are not on this machine
    tests: tuple[TestResult, ...] = ()
    notes: tuple[Note, ...] = ()  # for a grader error, its cause
    code: tuple[Listing, ...] = ()  # what the graded names need
    ran_everything: bool = False
    skipped: tuple[Location, ...] = ()  # the first of the statements that were not run
    skipped_count: int = 0
    errors: tuple[Error, ...] = ()  # from top-level statements
    diagnosis: Diagnosis | None = None
    counterexample: Evidence | None = None
    picture: Text | None = None  # SVG, drawn by the course
    hints: tuple[Text, ...] = ()  # Markdown
    drawn_for: tuple[str, ...] = ()  # the ids, as typed, that drew a quiz's questions
    behaviour: str = ""  # equal for wrong answers that return the same values

    @property
    def score(self) -> Fraction:
        return total(test.score for test in self.tests)


class Result(Record, frozen=True, kw_only=True):
    files: tuple[str, ...]
    exercises: tuple[ExerciseResult, ...] = ()
    notes: tuple[Note, ...] = ()
    unreadable: Text | None = None  # why nothing could be graded
    protections: tuple[str, ...] = ()

    @property
    def score(self) -> Fraction:
        return total(exercise.score for exercise in self.exercises)

    @property
    def max_score(self) -> Fraction:
        return total(exercise.max_score for exercise in self.exercises)

    @property
    def unchecked(self) -> Fraction:
        return total(exercise.unchecked for exercise in self.exercises)

    @property
    def status(self) -> Status:
        statuses = {exercise.status for exercise in self.exercises}
        if self.unreadable:
            return Status.UNREADABLE
        if Status.GRADER_ERROR in statuses:
            return Status.GRADER_ERROR
        if statuses <= {Status.MISSING}:
            return Status.MISSING
        return Status.PASSED if statuses == {Status.PASSED} else Status.FAILED


def dump_result(result: Result) -> bytes:
    """The stored form of a result, with points as exact fractions."""
    return msgspec.json.encode(result, enc_hook=str)


def load_result(stored: bytes) -> Result:
    return msgspec.json.decode(stored, type=Result, dec_hook=lambda _, text: exact(text))
