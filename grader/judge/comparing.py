"""Whether two values agree, and where they first differ. Lists, tuples and arrays count alike."""

import cmath
from collections import deque
from contextlib import suppress
from decimal import Decimal
from itertools import zip_longest
from numbers import Number
from typing import Any

import numpy as np

from grader.judge.proxy import Handle
from grader.judge.showing import show
from grader.language import Text, say

RELATIVE, ABSOLUTE = 1e-6, 1e-9
MAX_ELEMENTS = 100_000

Difference = tuple[str, Any, Any]  # the path to it, then the actual and the expected part


def plain(value: Any) -> Any:
    """The value in built-in types alone, with every sequence as a list."""
    if isinstance(value, Handle):
        return repr(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist() if value.size <= MAX_ELEMENTS else f"<array {value.shape}>"
    elif type(value).__name__ == "DataFrame":
        value = {name: column.tolist() for name, column in value.items()}
    elif type(value).__module__.startswith("pandas") and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | deque | range):
        return (
            [plain(item) for item in value[:MAX_ELEMENTS]]
            if type(value) is list
            else plain([*value])
        )
    if isinstance(value, dict):
        return {plain(k) if isinstance(k, Handle) else k: plain(v) for k, v in value.items()}
    if isinstance(value, set | frozenset):
        return {repr(item) if isinstance(item, Handle) else item for item in value}
    return float(value) if isinstance(value, Decimal) and value.is_finite() else value


def agree(actual: Any, expected: Any) -> bool:
    """Both must be `plain`."""
    return _difference(actual, expected, "") is None


def first_difference(actual: Any, expected: Any) -> Text | None:
    """Words for a difference that is hard to spot."""
    shapes = [
        getattr(v, "shape", None) if not isinstance(v, Handle) else None for v in (actual, expected)
    ]
    if None not in shapes and shapes[0] != shapes[1]:
        return say("The shape is {actual}, not {expected}.", actual=shapes[0], expected=shapes[1])
    if not (found := _difference(plain(actual), plain(expected), "")):
        return None
    path, ours, theirs = found
    if isinstance(ours, list) and isinstance(theirs, list):
        words = say(
            "The length is {actual}, not {expected}.", actual=len(ours), expected=len(theirs)
        )
    elif isinstance(ours, str) and isinstance(theirs, str):
        at = next(n for n, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
        window = slice(max(at - 15, 0), at + 15)
        words = say(
            "From character {at} the text differs: `{actual}`, not `{expected}`.",
            at=at + 1,
            actual=show(ours[window]),
            expected=show(theirs[window]),
        )
    elif path:
        words = say(
            "`{actual}`, not `{expected}`.", actual=show(ours)[:99], expected=show(theirs)[:99]
        )
    elif isinstance(ours, float) and isinstance(theirs, int | float) and cmath.isfinite(ours):
        words = say("The difference is {gap:.6g}.", gap=ours - theirs)
    else:
        return None
    return say("First difference, at `{path}`: {words}", path=path, words=words) if path else words


def _difference(actual: Any, expected: Any, path: str) -> Difference | None:
    with suppress(ArithmeticError, TypeError, ValueError):
        if actual == expected:
            return None
    parts: Any
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        parts = range(len(actual))
    elif isinstance(actual, dict) and isinstance(expected, dict) and set(actual) == set(expected):
        parts = expected
    else:
        return None if _same(actual, expected) else (path, actual, expected)
    found = (_difference(actual[key], expected[key], f"{path}[{key!r}]") for key in parts)
    return next(filter(None, found), None)


def _same(actual: Any, expected: Any) -> bool:
    try:
        if isinstance(actual, Number) and isinstance(expected, Number) and actual != expected:
            ours, theirs = complex(actual), complex(expected)  # type: ignore[call-overload]
            both_undefined = cmath.isnan(ours) and cmath.isnan(theirs)
            return both_undefined or cmath.isclose(ours, theirs, rel_tol=RELATIVE, abs_tol=ABSOLUTE)
        return actual is expected or bool(actual == expected)
    except (ArithmeticError, TypeError, ValueError):
        return False
