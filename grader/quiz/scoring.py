"""One answer against its key."""

import math
from collections.abc import Callable
from fractions import Fraction

from grader.errors import CourseError, InputError
from grader.language import Text, say
from grader.points import ZERO
from grader.quiz import expression
from grader.quiz.answers import folded, number_in
from grader.quiz.model import Answer, Key, Kind
from grader.quiz.variants import View, fill

DOMAIN = (-5.0, 5.0)


def credit(view: View, key: Key, answer: Answer) -> Fraction:
    """The share of the points, from 0 to 1, that an answer in plain form earns."""
    match view.kind, answer, key.answer:
        case Kind.MULTIPLE, list(chosen), list(right):
            # Ticking everything earns nothing.
            found, wrong = len(set(chosen) & set(right)), len(set(chosen) - set(right))
            penalty = Fraction(wrong, len(view.options) - len(right)) if wrong else ZERO
            return max(ZERO, Fraction(found, len(right)) - penalty)
        case Kind.MATCHING, dict(chosen), dict(pairs):
            return Fraction(len(chosen.items() & pairs.items()), len(pairs))
        case Kind.NUMBER | Kind.TEXT | Kind.EXPRESSION, str(text), _:
            return Fraction(any(map(_matcher(view, key, text), accepted(key))))
    return Fraction(answer == key.answer)


def reasons(view: View, key: Key, answer: Answer) -> list[Text]:
    """The author's words on each choice that was made, or on a wrong answer that was foreseen."""
    if isinstance(answer, dict) and isinstance(key.answer, dict):
        names = [option for option, target in answer.items() if key.answer[option] != target]
    elif isinstance(answer, list) and view.kind is Kind.ORDERING:
        places = zip(answer, accepted(key), strict=True)
        names = [option for option, right in places if option != right]
    elif isinstance(answer, str) and not view.options:
        wrong = not credit(view, key, answer)
        names = list(filter(_matcher(view, key, answer), key.why))[:1] if wrong else []
    else:
        names = answer if isinstance(answer, list) else [str(answer).lower()]
    remarks = {name: worded(view, key, key.why[name]) for name in names if name in key.why}
    if isinstance(answer, list | dict):  # say which of the several options each is about
        return [
            say("{option} — {why}", option=view.options[name], why=why)
            for name, why in remarks.items()
        ]
    return list(remarks.values())


def right_answer(view: View, key: Key) -> Answer | None:
    """An answer that earns full marks. An essay has none."""
    if view.kind is Kind.NUMBER:
        number = number_of(view, str(key.answer))
        shortest = (f"{number:.{digits}g}" for digits in range(6, 18))
        return next(text for text in shortest if _is_near(float(text), number, key))
    if view.kind in (Kind.EXPRESSION, Kind.TEXT):
        return written_out(view, accepted(key)[0])
    assert not isinstance(key.answer, float)
    return key.answer


def written_out(view: View, text: str) -> str:
    """An author's formula or text as this student would type it."""
    if view.kind is Kind.NUMBER:
        return repr(number_of(view, text))
    if view.kind is Kind.EXPRESSION:
        return expression.substitute(text, view.variables, view.values)
    return str(fill(text, view.values))


def worded(view: View, key: Key, text: Text) -> Text:
    """Text from the key, with this student's values and their `{{answer}}` filled in."""
    answer = {"answer": float(str(right_answer(view, key)))} if view.kind is Kind.NUMBER else {}
    return fill(text, view.values | answer)


def accepted(key: Key) -> list[str]:
    return key.answer if isinstance(key.answer, list) else [str(key.answer)]


def number_of(view: View, formula: str) -> float:
    return _samples(view, formula, {})[0][1]


def margin(key: Key, number: float) -> float:
    return max(key.tolerance, key.relative_tolerance * abs(number))


def _is_near(given: float, number: float, key: Key) -> bool:
    """The bounds count, so allow for the rounding of binary fractions."""
    noise = 1e-13 * (abs(number) or 1)
    return math.fabs(given - number) <= margin(key, number) + noise


def _matcher(view: View, key: Key, text: str) -> Callable[[str], bool]:
    """A test of whether typed text means the same as something that the author wrote."""
    if view.kind is Kind.NUMBER:
        return lambda other: _is_near(number_in(view, text), number_of(view, other), key)
    if view.kind is Kind.EXPRESSION:
        formula = expression.parse(text, view.variables)
        domain = {name: key.domain.get(name, DOMAIN) for name in view.variables}
        return lambda other: expression.agrees(formula, _samples(view, other, domain))
    given = folded(text, keep_case=key.case_sensitive)
    return lambda other: given == folded(written_out(view, other), keep_case=key.case_sensitive)


def _samples(
    view: View, formula: str, domain: dict[str, tuple[float, float]]
) -> list[tuple[expression.Point, float]]:
    """A formula of the key that cannot be worked out is the course's fault, not the student's."""
    try:
        parsed = expression.parse(formula, (*domain, *view.values))
        if domain:
            return expression.samples(parsed, domain, view.values)
        if not math.isnan(number := expression.value_at(parsed, view.values)):
            return [(view.values, number)]
        reason = say("It has no value for {values}.", values=str(view.values))
    except InputError as error:
        reason = error.message
    raise CourseError(
        say("A formula in the key of question `{id}` is faulty. {why}", id=view.id, why=reason)
    )
