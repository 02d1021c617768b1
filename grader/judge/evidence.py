"""Turns a failed public test into the call, the expected value and the actual one."""

import inspect
import re
import traceback
from typing import Any, Self

import pytest
from _pytest.assertion import util as assertion

from grader.judge.comparing import first_difference
from grader.judge.confined import ConfinedSession
from grader.judge.failures import Stopped, StudentError
from grader.judge.proxy import Handle
from grader.judge.session import Session
from grader.judge.showing import clean, show, show_call
from grader.language import Text, say
from grader.result import Error, Evidence

_APPROX = type(pytest.approx(0)).__mro__[1]
_MARK = "<compared>"


class Comparisons:
    """Catches the two sides of a failed `assert a == b`, in place of pytest's explanation."""

    sides: tuple[Any, Any] | None = None

    def __enter__(self) -> Self:
        assertion._reprcompare = self._explain
        return self

    def __exit__(self, *_: object) -> None:
        assertion._reprcompare = None

    def _explain(self, operator: str, left: object, right: object) -> str | None:
        if operator not in ("==", "is"):
            return None
        self.sides = left, right
        return _MARK


def gather_evidence(
    student: ConfinedSession, raised: BaseException, comparisons: Comparisons
) -> Evidence:
    last = student.calls[-1] if student.calls else None
    call, output = _transcript(student), last.printed if last else student.printed
    if isinstance(raised, StudentError | Stopped):
        cause = cause_of(raised.error, student)
        return Evidence(call=call, output=output, error=raised.error, cause=cause)
    returned = [last.value] if last else list(student.read or ())[1:]
    remark, sides = _read_failure(raised, comparisons)
    if sides is None:
        return Evidence(call=call, output=output, remark=remark, actual=_first(returned))
    actual, expected = sides
    if isinstance(actual, _APPROX) or (returned and expected is returned[0]):
        actual, expected = expected, actual
    if isinstance(expected, _APPROX):
        expected = vars(expected)["expected"]
    if student.read and not last:  # for a variable, the expected value is the answer
        return Evidence(call=call, output=output, remark=remark, actual=show(actual))
    return Evidence(
        call=call,
        output=output,
        expected=show(expected),
        actual=show(actual),
        remark=remark or first_difference(actual, expected),
    )


def cause_of(error: Error, student: ConfinedSession) -> Error | None:
    """The top-level statement whose failure left a name undefined."""
    missing = re.match(r"name '(\w+)' is not defined", str(error.message))
    if not missing:
        return None
    failures = reversed(student.failures.items())
    return next((e for index, e in failures if missing[1] in student.statements[index].binds), None)


def _first(values: list[Any]) -> str | None:
    return show(values[0]) if values else None


def _read_failure(
    raised: BaseException, comparisons: Comparisons
) -> tuple[Text | None, tuple[Any, Any] | None]:
    """The test's own words, and the two values that it compared."""
    text = clean(str(raised))
    if isinstance(raised, pytest.fail.Exception):
        if wanted := re.match(r"DID NOT RAISE (?:<class ')?([\w.]+)", text):
            return say("This call should raise {kind}.", kind=wanted[1]), None
        return text, None
    if not isinstance(raised, AssertionError):
        kind = type(raised).__name__
        return say("The test could not use this result ({kind}: {why}).", kind=kind, why=text), None
    if sides := _sides_in_library(raised):
        return None, sides
    words, found, claim = f"\n{text}".partition("\nassert ")
    claim = claim.partition("\n")[0]
    if found and _MARK in claim and not claim.startswith("not "):
        return words.strip() or None, comparisons.sides
    claim = claim.replace(_MARK, " == ".join(map(show, comparisons.sides or ())))
    return words.strip() or say("This does not hold: `{claim}`", claim=claim), None


def _sides_in_library(raised: BaseException) -> tuple[Any, Any] | None:
    """The first two arguments of numpy's or pandas' `assert_...`."""
    for frame, _ in traceback.walk_tb(raised.__traceback__):
        in_library = frame.f_globals.get("__name__", "").startswith(("numpy.", "pandas."))
        if in_library and re.fullmatch(r"assert_\w*(equal|close)", frame.f_code.co_name):
            arguments = inspect.getargvalues(frame)
            return arguments.locals[arguments.args[0]], arguments.locals[arguments.args[1]]
    return None


def _transcript(session: Session) -> str:
    """What to type to get there: variables, the calls that prepared an object, the last call."""
    lines = [f"{name} = {show(value)}" for name, value in session.variables.items()]
    for call in session.calls:
        source = show_call(call.function._name, call.arguments, call.keywords)
        if call is session.calls[-1]:
            lines.append(source)
        elif isinstance(call.value, Handle) and call.value is not call.function._owner:
            lines.append(f"{call.value._name} = {source}")
        elif call.function._owner is not None:
            lines.append(source)
    if session.read and not session.calls:
        lines.append(session.read[0])
    return "\n".join(lines)
