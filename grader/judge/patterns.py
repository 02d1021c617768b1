"""Mistakes that look the same in every exercise, and so need no author."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from grader.judge.comparing import agree, plain
from grader.judge.examples import Outcome
from grader.language import Text, say
from grader.result import Diagnosis

Numbers = np.ndarray[Any, np.dtype[np.float64]]


def general_pattern(ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> Diagnosis | None:
    """What holds of one function's results on every example that has a right result."""
    pairs = [(a, e) for a, e in zip(ours, theirs, strict=False) if not e.error]
    if not pairs or any(a.error for a, _ in pairs):
        return None
    if all(a.agrees_with(e) for a, e in pairs):
        changes = any(a.changed and not e.changed for a, e in pairs)
        advice = say("Your results are right, but the function changes its arguments. Use a copy.")
        return _found("changes_arguments", advice) if changes else None
    actual, expected = [plain(a.value) for a, _ in pairs], [plain(e.value) for _, e in pairs]
    if all(value is None for value in actual):
        if all(a.printed for a, _ in pairs):
            advice = say("The function prints its result. Hand it back with `return` instead.")
            return _found("prints_result", advice)
        return _found("returns_none", say("The function returns nothing. End it with `return`."))
    if all(_kind(a) != _kind(e) for a, e in zip(actual, expected, strict=True)):
        advice = say(
            "The result is {actual}, where {expected} is wanted.",
            actual=_kind(actual[-1]),
            expected=_kind(expected[-1]),
        )
        return _found("wrong_type", advice)
    try:
        return _numeric_pattern(
            [np.asarray(value, float) for value in actual],
            [np.asarray(value, float) for value in expected],
        )
    except (ArithmeticError, TypeError, ValueError):
        return None


def _numeric_pattern(actual: list[Numbers], expected: list[Numbers]) -> Diagnosis | None:
    ours, theirs = (np.concatenate([v.ravel() for v in values]) for values in (actual, expected))
    for a, e in zip(actual, expected, strict=True):
        if a.shape != e.shape:
            if a.squeeze().ndim == e.squeeze().ndim and not agree(ours.tolist(), theirs.tolist()):
                return None
            advice = say("The result has shape {a}, where {e} is wanted.", a=a.shape, e=e.shape)
            return _found("wrong_shape", advice)
    if len(set(theirs[theirs != 0])) < 2 or not np.isfinite([ours, theirs]).all():
        return None  # too little to tell a pattern from chance
    for places in range(7):
        if np.allclose(ours, theirs.round(places), 0, 1e-12):
            return _found("rounding", say("The result is right, but it is rounded too far."))
        if np.allclose(ours.round(places), theirs, 0, 1e-12) and len(set(theirs)) > 2:
            advice = say("The result is right until it is rounded. Decimal places: {n}.", n=places)
            return _found("rounding", advice)
    if np.allclose(ours, -theirs):
        return _found("wrong_sign", say("The result has the right size but the opposite sign."))
    factor = float(ours @ theirs / (theirs @ theirs))
    if abs(factor - 1) > 1e-3 and factor and np.allclose(ours, factor * theirs, 1e-4, 1e-9):
        simple = Fraction(factor).limit_denominator(12)
        shown = str(simple) if np.isclose(float(simple), factor, 1e-4) else f"{factor:.4g}"
        advice = say("The result is always {factor} times the right one.", factor=shown)
        return _found("constant_factor", advice)
    return None


def _kind(value: Any) -> Text:
    """In our own words: a student's class name must not reach Markdown."""
    match value:
        case int() | float() | complex() | Fraction():
            return say("a number")
        case list():
            return say("a sequence")
        case dict():
            return say("a dictionary or table")
        case set():
            return say("a set")
        case str() if not value.startswith("<"):
            return say("text")
    return say("another kind of object")


def _found(mistake: str, explanation: Text) -> Diagnosis:
    return Diagnosis(mistake=mistake, explanation=explanation)
