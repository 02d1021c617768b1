"""A request to grade one student's files, and the forms that it takes on its way to a worker."""

from dataclasses import dataclass, field

from grader.course import Course
from grader.extract.model import Submission
from grader.judge.depth import Depth


@dataclass(frozen=True)
class Job:
    files: dict[str, bytes]  # by relative path, with forward slashes
    items: tuple[str, ...] | None = None  # exercises and quizzes; None for those that it answers
    student: str | None = None  # decides quiz variants
    neighbours: dict[str, bytes] = field(default_factory=dict)  # importable or readable, not graded
    depth: Depth = Depth.REPORT


@dataclass(frozen=True)
class Setup:
    """What a worker is told first."""

    course: Course
    protections: tuple[str, ...]
    secrets: list[str]


@dataclass(frozen=True)
class Task:
    """A job whose files have been read. With no submission, it proves the suites instead."""

    submission: Submission | None
    items: tuple[str, ...] | None
    student: str | None = None
    depth: Depth = Depth.REPORT
    alone: bool = False  # no other worker of its engine is busy
