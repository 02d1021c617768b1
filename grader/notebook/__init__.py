"""What a learner calls in a notebook.

These calls are handed in with the rest of the notebook. They do nothing while it is graded, so
this module imports the rest of the package only when a call needs it.
"""

import functools
import os
import sys
from collections.abc import Callable, Sequence
from typing import ParamSpec, TypeVar

__all__ = [
    "answer",
    "ask",
    "check",
    "hint",
    "identify",
    "insert_answer",
    "setup",
    "sliders",
    "submit",
]

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., object])


def _for_learners(function: Callable[P, None]) -> Callable[P, None]:
    """Inert while grading. Otherwise a problem is one message, which does not stop Run All."""

    @functools.wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> None:
        if os.environ.get("FAIRGRADE_GRADING") == "1":
            return
        from grader.errors import FairgradeError
        from grader.notebook.session import session

        try:
            function(*arguments, **keywords)
        except FairgradeError as error:
            print(session().words(error.message), file=sys.stderr)

    return call


@_for_learners
def setup(
    *, language: str | None = None, course: str | None = None, practice: bool = False
) -> None:
    """Choose the language and the course, and get the grader ready.

    `practice` offers Insert answer wherever the course on this machine has its solutions.
    """
    from grader.notebook import checking
    from grader.notebook.session import session

    session().configure(language, course, practice)
    if session().in_kernel:
        checking.warm_up()


@_for_learners
def identify(student: str | int) -> None:
    """Say whose notebook this is. The id decides which variants of questions are asked."""
    from grader.notebook.session import session

    session().student = str(student)


@_for_learners
def ask(quiz: str, question: str | None = None) -> None:
    """Show a question, your draw from a pool, or a whole quiz."""
    from grader.notebook import questions

    questions.ask(quiz, question)


@_for_learners
def answer(quiz: str, question: str, value: object) -> None:
    """Answer without a widget. Write the value out in full: it is read, never run."""
    from grader.notebook import questions

    questions.answer(quiz, question, value)


@_for_learners
def check(name: str | None = None) -> None:
    """Grade an exercise, a quiz or an assignment; or else all that this notebook answers."""
    from grader.notebook import checking

    checking.check(name)


@_for_learners
def hint(exercise: str) -> None:
    """Show the next hint. Hints cost no marks."""
    from grader.notebook import checking

    checking.hint(exercise)


@_for_learners
def insert_answer(exercise: str) -> None:
    """In practice mode, put an exercise's answer in a new cell below this one."""
    from grader.notebook import checking

    checking.insert_answer(exercise)


@_for_learners
def submit(assignment: str | None = None, *, server: str | None = None) -> None:
    """Hand this notebook in. It asks for your personal link, so that no token is saved here."""
    from grader.notebook import submitting

    submitting.submit(assignment, server)


def sliders(**ranges: Sequence[float]) -> Callable[[F], F]:
    """Show what the decorated function draws, with a `(low, high, step)` slider for each name."""

    @_for_learners
    def show(draw: F) -> None:
        from grader.notebook.figures import Figure

        Figure(draw, ranges).show()

    def decorate(draw: F) -> F:
        show(draw)
        return draw

    return decorate
