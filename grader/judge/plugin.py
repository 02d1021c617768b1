"""The fixtures and the marker that suites use.

In the judge they reach the submission. Under plain pytest, `student` is the reference solution.
"""

import zlib
from collections.abc import Callable, Generator
from contextlib import closing
from contextvars import ContextVar
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
import pytest
from msgspec import Struct

from grader.errors import CourseError
from grader.language import say
from grader.points import exact

if TYPE_CHECKING:
    from grader.judge.proxy import Proxy
    from grader.judge.session import Session


class Trial(Struct):
    """One run of one test."""

    student: "Session"
    reference: "Session"
    seed: int
    credit: Fraction = Fraction(1)


# Fixtures find it here because pytest's `request` costs more than a call to student code does.
TRIAL = ContextVar[Trial]("trial")


def seed_of(item: pytest.Item) -> int:
    """The same for every student, on every machine, wherever the course lies."""
    return zlib.crc32(f"{item.path.parent.name}/{item.path.name}/{item.name}".encode())


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): what a test is worth, with all its cases")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    """Only plain pytest comes this way, for the judge runs each test itself."""
    if item.path.name not in ("test_public.py", "test_hidden.py"):
        return (yield)
    from grader.course import find_course, load_course
    from grader.judge.trusted import TrustedSession

    try:
        exercise = load_course(find_course(item.path)).exercises[item.path.parent.name]
    except KeyError:
        pytest.exit(f"exercises/{item.path.parent.name}/exercise.toml is missing.")
    except CourseError as error:
        pytest.exit(str(error))
    if not exercise.reference.is_file():
        item.add_marker(pytest.mark.skip("there is no solution here; use `grade FILE`"))
    with closing(TrustedSession(exercise)) as ours, closing(TrustedSession(exercise)) as theirs:
        begin(Trial(ours, theirs, seed_of(item)))
        return (yield)


def begin(trial: Trial) -> None:
    TRIAL.set(trial)
    trial.student.begin_test(trial.seed)
    trial.reference.begin_test(trial.seed)


@pytest.fixture
def student() -> "Proxy":
    """The program under test: `student.f(x)` calls a function, `student.x` reads a variable."""
    return TRIAL.get().student.proxy


@pytest.fixture
def reference() -> "Proxy":
    """The reference solution, used in the same way as `student`."""
    return TRIAL.get().reference.proxy


@pytest.fixture
def rng() -> np.random.Generator:
    """Random numbers that are the same on every run of this test."""
    # Not the child's own seed, or the student's random numbers would mirror the inputs.
    return np.random.default_rng([TRIAL.get().seed, 1])


@pytest.fixture
def credit() -> Callable[..., None]:
    """After `credit(3, 4)`, passing earns three quarters of the test's points."""

    def give(earned: float, out_of: float = 1) -> None:
        if not (0 <= earned <= out_of < float("inf") and out_of > 0):
            raise CourseError(
                say("`credit({a}, {b})` is not a share from 0 to 1.", a=earned, b=out_of)
            )
        TRIAL.get().credit = exact(earned + 0) / exact(out_of)

    return give
