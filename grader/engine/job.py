"""A request to grade one student's files."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Job:
    files: dict[str, bytes]  # by relative path, with forward slashes
    items: tuple[str, ...] | None = None  # exercises and quizzes; None for those that it answers
    student: str | None = None  # decides quiz variants
    neighbours: dict[str, bytes] = field(default_factory=dict)  # importable or readable, not graded
