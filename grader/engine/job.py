"""A request to grade one student's files, and the forms that it takes on its way to a worker."""

from msgspec import Struct

from grader.course import Course
from grader.extract.model import Submission
from grader.judge.depth import Depth


class Job(Struct, frozen=True):
    files: dict[str, bytes]  # by relative path, with forward slashes
    items: tuple[str, ...] | None = None  # exercises and quizzes; None for those that it answers
    student: str | None = None  # decides quiz variants
    neighbours: dict[str, bytes] = {}  # importable or readable, not graded
    depth: Depth = Depth.REPORT


class Setup(Struct, frozen=True):
    """What a worker is told first."""

    course: Course
    protections: tuple[str, ...]
    secrets: list[str]


class Task(Struct, frozen=True):
    """A job whose files have been read. With no submission, it proves the suites instead."""

    submission: Submission | None
    items: tuple[str, ...] | None
    student: str | None = None
    depth: Depth = Depth.REPORT
    alone: bool = False  # no other worker of its engine is busy
    last: bool = False  # the worker is thrown away after it, so it can be its own judge
