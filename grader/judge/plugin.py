"""The fixtures and the marker that suites use.

In the judge they reach the submission. Under plain pytest, `student` is the reference solution.
"""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
import pytest

from grader.errors import CourseError
from grader.language import say
from grader.points import exact

if TYPE_CHECKING:
    from grader.judge.proxy import Proxy
    from grader.judge.session import Session


@dataclass
class Trial:
    """One run of one test."""

    student: "Session"
    reference: "Session"
    credit: Fraction = Fraction(1)


TRIAL = pytest.StashKey[Trial]()


def seed_of(item: pytest.Item) -> int:
    """The same for every student, on every machine, wherever the course lies."""
    return zlib.crc32(f"{item.path.parent.name}/{item.path.name}/{item.name}".encode())


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): what a test is worth, with all its cases")


@pytest.fixture
def _trial(request: pytest.FixtureRequest) -> Iterator[Trial]:
    if TRIAL in request.node.stash:
        yield request.node.stash[TRIAL]
        return
    from grader.course import find_course, load_course
    from grader.judge.trusted import TrustedSession

    exercise = load_course(find_course(request.path)).exercises[request.path.parent.name]
    if not exercise.reference.is_file():
        pytest.skip("there is no reference solution here; use `grade FILE` to test an answer")
    sessions = TrustedSession(exercise), TrustedSession(exercise)
    for session in sessions:
        session.begin_test(seed_of(request.node))
    yield Trial(*sessions)
    for session in sessions:
        session.close()


@pytest.fixture
def student(_trial: Trial) -> "Proxy":
    """The program under test: `student.f(x)` calls a function, `student.x` reads a variable."""
    return _trial.student.proxy


@pytest.fixture
def reference(_trial: Trial) -> "Proxy":
    """The reference solution, used in the same way as `student`."""
    return _trial.reference.proxy


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> np.random.Generator:
    """Random numbers that are the same on every run of this test."""
    # Not the child's own seed, or the student's random numbers would mirror the inputs.
    return np.random.default_rng([seed_of(request.node), 1])


@pytest.fixture
def credit(_trial: Trial) -> Callable[..., None]:
    """After `credit(3, 4)`, passing earns three quarters of the test's points."""

    def give(earned: float, out_of: float = 1) -> None:
        if not (0 <= earned <= out_of < float("inf") and out_of > 0):
            raise CourseError(
                say("`credit({a}, {b})` is not a share from 0 to 1.", a=earned, b=out_of)
            )
        _trial.credit = exact(earned + 0) / exact(out_of)

    return give
