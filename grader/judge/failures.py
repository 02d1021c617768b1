"""What a test sees when student code goes wrong.

A student's exception is never raised as it is: `SkipTest`, `KeyboardInterrupt` or `StopIteration`
would steer pytest or the test's own loops.
"""

import builtins
from collections.abc import Sequence
from functools import cache

from grader.result import Error

_REBUILT = frozenset(
    """ArithmeticError AssertionError AttributeError EOFError FileNotFoundError FloatingPointError
    ImportError IndexError KeyError LookupError ModuleNotFoundError NameError NotImplementedError
    OSError OverflowError PermissionError RecursionError RuntimeError TypeError UnboundLocalError
    ValueError ZeroDivisionError""".split()  # noqa: SIM905
)
# What explaining a strange result can raise. The mark stands, without the explanation.
ODD_VALUE = (ArithmeticError, LookupError, MemoryError, RecursionError, TypeError, ValueError)


class StudentError(Exception):
    """An exception in student code."""

    error: Error


class Stopped(BaseException):
    """A breached limit or a crash, which no `except Exception` may take for an answer."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.error = error


def rebuild(kinds: Sequence[str], error: Error) -> StudentError:
    """An exception that is also the nearest of `kinds` that is safe to raise."""
    listed = tuple(kind for kind in kinds if kind in _REBUILT)
    exception = _exception_class(listed[0] if listed else None)(error.message)
    exception.error = error
    return exception


def builtin_name(exception: Exception) -> str:
    names = (kind.__name__ for kind in type(exception).__mro__)
    return next((name for name in names if name in _REBUILT), "RuntimeError")


@cache
def _exception_class(kind: str | None) -> type[StudentError]:
    return type(kind, (StudentError, getattr(builtins, kind)), {}) if kind else StudentError
