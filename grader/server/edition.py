"""The course as it was last loaded, with the engines that grade for it.

While hidden verdicts are withheld, a student is shown a preview: the result from a copy of the
course that has no solutions/. Striking hidden tests from the full result would not do, since they
also decide which reading of the code is kept and whether a right function is lent.
"""

import shutil
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from msgspec import Struct

from grader.authoring.notebooks import assignment_notebook
from grader.classroom.fingerprint import fingerprint
from grader.course import Assignment, Course, load_course
from grader.engine import Engine
from grader.errors import CourseError
from grader.quiz import load_quiz


class Setup(Struct, frozen=True):
    root: Path
    out: Path
    sandbox: bool
    places: int  # how many ordinary jobs run at once

    @property
    def workers(self) -> int:
        """The spare ones start only when slow jobs hold the others."""
        return 2 * self.places + 6


class Edition:
    def __init__(self, setup: Setup) -> None:
        self.course = course = load_course(setup.root)
        self.starter = cache(lambda name, language: assignment_notebook(course, name, language))
        self.guarded = {name: _guarded(course, rules) for name, rules in course.assignments.items()}
        with ExitStack() as stack:

            def start(copy: Course) -> Engine:
                secrets = [setup.out, course.secret]
                return stack.enter_context(Engine(copy, setup.workers, setup.sandbox, secrets))

            self.engine = self.public_engine = start(course)
            if any(self.guarded.values()):
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="fairgrade-"))
                self.public_engine = start(_public_copy(course, Path(folder)))
            self.fingerprints = {
                name: fingerprint(course, rules.items, self.engine.protections)
                for name, rules in course.assignments.items()
            }
            self.close = stack.pop_all().close

    def check(self) -> None:
        """Raise CourseError if an assignment's suites are broken."""
        assignments = self.course.assignments.values()
        self.engine.check(dict.fromkeys(id for rules in assignments for id in rules.items))


def _guarded(course: Course, rules: Assignment) -> tuple[str, ...]:
    """The items whose verdicts wait. A graded quiz's always do, since they give away its key."""

    def is_graded(quiz: str) -> bool:
        try:
            return load_quiz(course, quiz).graded
        except CourseError:
            return True

    return (
        tuple(filter(is_graded, rules.quizzes)) if rules.show_hidden == "at_once" else rules.items
    )


def _public_copy(course: Course, folder: Path) -> Course:
    shutil.copytree(course.public, folder / course.public.name, ignore_dangling_symlinks=True)
    for module in course.scripts:
        shutil.copy(module, folder)
    return load_course(folder)
