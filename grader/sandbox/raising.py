"""Exceptions as plain data, on their way to the judge or back from a callback."""

import os
import sys
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

UNCHANGEABLE = frozenset({int, float, bool, str, type(None)})


def class_names(kinds: Iterable[type]) -> list[str]:
    return [f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.") for kind in kinds]


def ancestry(kind: type) -> dict[str, list[str]]:
    kinds = [base for base in kind.__mro__[:50] if issubclass(base, BaseException)]
    bases = (class_names(base.__bases__) for base in kinds)
    return dict(zip(class_names(kinds), bases, strict=True))


def plain_attributes(error: BaseException) -> dict[str, Any]:
    found = {"code": error.code} if isinstance(error, SystemExit) else vars(error)
    if isinstance(error, OSError):
        found = found | {name: getattr(error, name) for name in ("errno", "strerror", "filename")}
    plain = {name: value for name, value in found.items() if type(value) in UNCHANGEABLE}
    return plain | ({"args": error.args} if UNCHANGEABLE.issuperset(map(type, error.args)) else {})


def describe(error: BaseException) -> tuple[object, str, list[tuple[str, int, str]]]:
    """The exception's classes, its message and its frames, outermost first."""
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)[:2000]
    except BaseException:
        message = ""
    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((os.fspath(error.filename), error.lineno, "<module>"))
    error.__traceback__ = None  # after a MemoryError, the frames hold the memory
    return ancestry(type(error)), message, frames[:30] + frames[30:][-30:]


def revive(
    kinds: list[tuple[str, str]], attributes: dict[str, Any], names: Mapping[str, Any]
) -> Exception:
    """Of the nearest class that the program's own `names`, or a module that it has loaded, hold."""
    found = (
        names.get(name, getattr(sys.modules.get(module), name, None)) for module, name in kinds
    )
    kind = next(one for one in found if isinstance(one, type) and issubclass(one, Exception))
    error = kind.__new__(kind)  # its own __init__ may want other arguments
    for name, value in attributes.items():
        with suppress(AttributeError):
            setattr(error, name, value)
    return error
