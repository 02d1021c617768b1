"""What a test sees when student code goes wrong.

A student's exception is never raised as it is: `SkipTest`, `KeyboardInterrupt` or `StopIteration`
would steer pytest or the test's own loops.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache

import msgspec
from _pytest.outcomes import OutcomeException

from grader.errors import GraderError
from grader.result import Error
from grader.sandbox.wire import WireError

Ancestry = dict[str, list[str]]
"""A class and its ancestors, each with its bases. Names are dotted, unless they are built in."""

_COMMON = frozenset(
    """ArithmeticError AssertionError AttributeError EOFError FileExistsError FileNotFoundError
    FloatingPointError ImportError IndexError KeyError LookupError ModuleNotFoundError NameError
    NotImplementedError OSError OverflowError PermissionError RecursionError RuntimeError
    SystemExit TimeoutError TypeError UnboundLocalError ValueError
    ZeroDivisionError""".split()  # noqa: SIM905
)
_OURS = ("grader", "_pytest", "pytest", "pluggy", "unittest", "__main__", "__reference__")
_ENDS_LOOPS = (StopIteration, StopAsyncIteration)
_SLOTS = ("args", "code", "errno", "strerror", "filename")


class StudentError(Exception):
    """An exception in student code."""

    error: Error

    def __str__(self) -> str:
        return str(self.error.message) if "error" in vars(self) else BaseException.__str__(self)


class Stopped(OutcomeException):
    """A breached limit or a crash, which no `except Exception` may take for an answer.

    After any other BaseException, pytest would leave its fixtures half set up for the next test.
    """

    def __init__(self, error: Error) -> None:
        super().__init__(str(error.message))
        self.error = error


@contextmanager
def dispensable() -> Iterator[None]:
    """For explaining a result, which a strange one can break in any way. The mark stands."""
    try:
        yield
    except GraderError:
        raise
    except (Exception, Stopped):
        pass


def rebuild(kinds: Ancestry, error: Error, attributes: Mapping[str, object] = {}) -> StudentError:
    """An exception that is of each of `kinds` that is safe to raise."""
    kind = stand_in(kinds)
    exception = kind.__new__(kind)  # a library's own __init__ may want other arguments
    exception.args = (error.message,)
    for name, value in attributes.items():
        if name in _SLOTS or not (str(name).startswith("_") or hasattr(kind, str(name))):
            with suppress(AttributeError, TypeError):
                setattr(exception, str(name), value)
    exception.error = error  # last, since the student's may have an attribute of this name
    return exception


def stand_in(kinds: Ancestry) -> type[StudentError]:
    """For the first of `kinds`. Classes with the same name and bases have the same one."""
    made: dict[str, type[StudentError]] = {}
    for kind, bases in reversed(kinds.items()):
        known: tuple[type, ...] = tuple(made[base] for base in bases if base in made)
        made[kind] = _carrier(kind) or _subclass(kind.rpartition(".")[2], known)
    return made[next(iter(kinds))]


def checked_ancestry(sent: object) -> Ancestry:
    with suppress(msgspec.ValidationError, UnicodeError):
        kinds = msgspec.convert(sent, Ancestry)
        if 0 < len(kinds) + sum(map(len, kinds.values())) <= 500:
            return kinds
    raise WireError("malformed reply")


def common_name(exception: BaseException) -> str:
    """That of its nearest everyday built-in class."""
    names = (kind.__name__ for kind in type(exception).__mro__)
    return next((name for name in names if name in _COMMON), "Exception")


@cache
def _carrier(dotted: str) -> type[StudentError] | None:
    """A StudentError that is also this class, if the judge has loaded it and it steers nothing."""
    module, _, name = dotted.rpartition(".")
    kind = getattr(sys.modules.get(module or "builtins"), "__dict__", {}).get(name)
    if kind is Exception:
        return StudentError
    if not (isinstance(kind, type) and issubclass(kind, Exception | SystemExit)):
        return None
    if any(base in _ENDS_LOOPS or base.__module__.split(".")[0] in _OURS for base in kind.__mro__):
        return None
    try:
        carrier: type[StudentError] = type(name, (StudentError, kind), {})
        carrier.__new__(carrier).error = Error(kind="", message="")
    except (AttributeError, TypeError):  # such as a group, which cannot be made empty
        return None
    return carrier


@cache
def _subclass(name: str, bases: tuple[type, ...]) -> type[StudentError]:
    with suppress(TypeError, ValueError):  # a child may claim any name and bases
        return type(name, bases or (StudentError,), {})
    return StudentError
