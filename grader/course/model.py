"""What a loaded course consists of."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from grader.course.assignment import Assignment
from grader.course.settings import Settings, read_text
from grader.errors import InputError
from grader.language import LANGUAGES, Text, say

Positive = Annotated[float, Meta(gt=0, le=1e6)]


class Limits(Settings, frozen=True, kw_only=True):
    """A `[limits]` table. Seconds are CPU time plus time asleep, so load does not count."""

    test_seconds: Positive = 2
    exercise_seconds: Positive = 10
    statement_seconds: Positive = 5
    memory_mb: Positive = 1024
    scratch_mb: Positive = 100
    output_kb: Positive = 64


class Exercise(Struct, frozen=True):
    id: str
    title: Text
    points: Fraction
    names: tuple[str, ...]  # what the student must define
    hints: tuple[Text, ...]
    builds_on: tuple[str, ...]
    lends: tuple[str, ...]  # its own names that its other names may build on
    requires: tuple[str, ...]
    forbidden: tuple[str, ...]
    run_everything: bool
    limits: Limits
    public: Path  # exercises/ID
    secret: Path  # solutions/ID, which a student's copy of the course lacks

    @property
    def stub(self) -> Path:
        return self.public / f"{self.id}.py"

    @property
    def reference(self) -> Path:
        return self.secret / f"{self.id}.py"

    @property
    def suites(self) -> list[Path]:
        """The public suite comes first, so that its report cannot echo a hidden input."""
        paths = (self.public / "test_public.py", self.secret / "test_hidden.py")
        return [path for path in paths if path.is_file()]

    @property
    def mistakes(self) -> list[Path]:
        return sorted((self.secret / "mistakes").glob("*.py"))

    @property
    def alternatives(self) -> list[Path]:
        return sorted((self.secret / "alternatives").glob("*.py"))

    @property
    def prompt(self) -> Text:
        paths = {language: self.public / f"prompt.{language}.md" for language in LANGUAGES}
        return {language: read_text(path) for language, path in paths.items() if path.is_file()}

    def data_files(self) -> dict[str, bytes]:
        """The files that student code finds in its working folder."""
        folder = self.public / "data"
        paths = sorted(folder.rglob("*")) if folder.is_dir() else []
        files = (path for path in paths if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Course(Struct, frozen=True):
    root: Path
    title: Text
    exercises: dict[str, Exercise]
    quizzes: tuple[str, ...]  # ids only: a quiz is read when it is needed
    assignments: dict[str, Assignment]

    @property
    def public(self) -> Path:
        return self.root / "exercises"

    @property
    def secret(self) -> Path:
        return self.root / "solutions"

    @property
    def scripts(self) -> list[Path]:
        """Those beside the two halves, such as a conftest.py, which suites may depend on."""
        return sorted(self.root.glob("*.py"))

    @property
    def has_solutions(self) -> bool:
        return self.secret.is_dir()

    def require_solutions(self) -> None:
        if not self.has_solutions:
            raise InputError(
                say("{root} has no solutions/ folder. Use the author's copy.", root=self.root)
            )

    def assignment(self, name: str) -> Assignment:
        if name not in self.assignments:
            raise InputError(
                say(
                    "This course has no assignment `{name}`. Choose one of: {names}.",
                    name=name,
                    names=", ".join(self.assignments),
                )
            )
        return self.assignments[name]
