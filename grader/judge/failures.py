"""What a test sees when student code goes wrong.

A student's exception is never raised as it is: `SkipTest`, `KeyboardInterrupt` or `StopIteration`
would steer pytest or the test's own loops.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import takewhile

from _pytest.outcomes import OutcomeException

from grader.errors import GraderError
from grader.result import Error

_COMMON = frozenset(
    """ArithmeticError AssertionError AttributeError EOFError FileExistsError FileNotFoundError
    FloatingPointError ImportError IndexError KeyError LookupError ModuleNotFoundError NameError
    NotImplementedError OSError OverflowError PermissionError RecursionError RuntimeError
    SystemExit TimeoutError TypeError UnboundLocalError ValueError
    ZeroDivisionError""".split()  # noqa: SIM905
)
_OURS = ("grader", "_pytest", "pytest", "pluggy", "unittest", "__main__", "__reference__")
_ENDS_LOOPS = (StopIteration, StopAsyncIteration)
_SLOTS = ("code", "errno", "strerror", "filename")


class StudentError(Exception):
    """An exception in student code."""

    error: Error

    def __str__(self) -> str:
        return BaseException.__str__(self)  # KeyError would quote the message once more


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
    except (Exception, Stopped) as error:
        if isinstance(error, GraderError | OSError) and not isinstance(error, StudentError):
            raise


def rebuild(
    kinds: Sequence[str], error: Error, attributes: Mapping[str, object] = {}
) -> StudentError:
    """An exception of the nearest of `kinds` that is safe to raise, named for a common built-in."""
    kind = _subclass(next(filter(_COMMON.__contains__, kinds), "StudentError"), stand_in(kinds))
    exception = kind.__new__(kind)  # a library's own __init__ may want other arguments
    exception.args, exception.error = (error.message,), error
    for name, value in attributes.items():
        if name in _SLOTS or not (str(name).startswith("_") or hasattr(kind, str(name))):
            with suppress(AttributeError):
                setattr(exception, str(name), value)
    return exception


def stand_in(kinds: Sequence[str]) -> type:
    """For an exception class, given its name and its bases': dotted, unless they are built in."""
    own = takewhile(lambda kind: not _carrier(kind), kinds[:20])
    made: type = next(filter(None, map(_carrier, kinds[:100])), StudentError)
    for name in reversed([kind.rpartition(".")[2] for kind in own]):
        made = _subclass(name, made) if name.isidentifier() else made
    return made


def builtin_name(exception: Exception) -> str:
    names = (kind.__name__ for kind in type(exception).__mro__)
    return next((name for name in names if name in _COMMON), "RuntimeError")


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
def _subclass(name: str, base: type) -> type[StudentError]:
    return type(name, (base,), {})
