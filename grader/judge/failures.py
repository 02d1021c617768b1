"""What a test sees when student code goes wrong.

A student's exception is never raised as it is: `SkipTest`, `KeyboardInterrupt` or `StopIteration`
would steer pytest or the test's own loops.
"""

import builtins
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import takewhile

from grader.errors import GraderError
from grader.result import Error

_REBUILT = frozenset(
    """ArithmeticError AssertionError AttributeError EOFError FileExistsError FileNotFoundError
    FloatingPointError ImportError IndexError KeyError LookupError ModuleNotFoundError NameError
    NotImplementedError OSError OverflowError PermissionError RecursionError RuntimeError
    SystemExit TimeoutError TypeError UnboundLocalError ValueError
    ZeroDivisionError""".split()  # noqa: SIM905
)


class StudentError(Exception):
    """An exception in student code."""

    error: Error

    def __str__(self) -> str:
        return BaseException.__str__(self)  # KeyError would quote the message once more


class Stopped(BaseException):
    """A breached limit or a crash, which no `except Exception` may take for an answer."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.error = error


@contextmanager
def dispensable() -> Iterator[None]:
    """For explaining a result, which a strange one can break in any way. The mark stands."""
    try:
        yield
    except (Exception, Stopped) as error:
        if isinstance(error, GraderError | OSError) and not isinstance(error, StudentError):
            raise


def rebuild(
    kinds: Sequence[str], error: Error, attributes: Mapping[str, object] = {}
) -> StudentError:
    """An exception that is also the nearest of `kinds` that is safe to raise, and is named so."""
    nearest = next((kind for kind in kinds if kind in _REBUILT), StudentError.__name__)
    exception = _subclass(nearest, stand_in(kinds))(error.message)
    exception.error = error
    for name, value in attributes.items():
        if name == "code" or not (str(name).startswith("_") or hasattr(exception, str(name))):
            setattr(exception, str(name), value)
    return exception


def stand_in(kinds: Sequence[str]) -> type:
    """For a student's exception class, given its own name and those of its bases."""
    own = takewhile(lambda kind: kind not in _REBUILT and kind != "Exception", kinds[:20])
    nearest = next((kind for kind in kinds if kind in _REBUILT), None)
    made: type = _built_in(nearest) if nearest else StudentError
    for name in reversed(list(filter(str.isidentifier, own))):
        made = _subclass(name, made)
    return made


def builtin_name(exception: Exception) -> str:
    names = (kind.__name__ for kind in type(exception).__mro__)
    return next((name for name in names if name in _REBUILT), "RuntimeError")


@cache
def _built_in(kind: str) -> type[StudentError]:
    return type(kind, (StudentError, getattr(builtins, kind)), {})


@cache
def _subclass(name: str, base: type) -> type[StudentError]:
    return type(name, (base,), {})
