"""Why an answer is wrong: the known mistake that it behaves like, and an example to try.

All of it comes from a fresh child and fresh inputs, so none of it can echo a hidden test.
"""

import ast
import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course import Exercise
from grader.course.settings import read_text
from grader.judge.comparing import first_difference
from grader.judge.confined import ConfinedSession
from grader.judge.evidence import cause_of
from grader.judge.examples import Examples, Outcome
from grader.judge.failures import dispensable
from grader.judge.patience import patience
from grader.judge.patterns import general_pattern
from grader.judge.showing import show
from grader.judge.trusted import TrustedSession
from grader.language import Text, from_docstring, say
from grader.result import Diagnosis, Evidence


class Findings(Struct, frozen=True):
    diagnosis: Diagnosis | None = None
    counterexample: Evidence | None = None
    picture: Text | None = None
    behaviour: str = ""


Mistakes = list[tuple[Diagnosis, list[Outcome]]]


class Behaviours(Struct, frozen=True):
    """What the reference and each known mistake make of the examples."""

    expected: list[Outcome]
    mistakes: Mistakes


def known_behaviours(exercise: Exercise, examples: Examples) -> Behaviours:
    mistakes = [
        (_explanation(path), [replace(o, value=None) for o in _outcomes(exercise, examples, path)])
        for path in exercise.mistakes
    ]
    return Behaviours(_outcomes(exercise, examples), mistakes)


def diagnose(
    exercise: Exercise, examples: Examples, known: Behaviours, student: ConfinedSession
) -> Findings:
    expected, mistakes = known.expected, known.mistakes
    actual = []
    for outcome in examples.outcomes(student, _patience(exercise)):
        actual.append(outcome)
        if student.end_test() or student.testing_seconds > exercise.limits.exercise_seconds:
            break
    functions: dict[str, list[int]] = defaultdict(list)
    for number, example in enumerate(examples.items[: min(len(actual), len(expected))]):
        functions[example.code].append(number)
    groups = list(functions.values())
    wrong = [group for group in groups if not _alike(actual, expected, group)]

    matches = chain(
        ((_known_mistake(actual, mistakes, group, groups), group) for group in wrong),
        ((_resembled_mistake(actual, known, group), group) for group in wrong),
    )
    diagnosis, blamed = next((m for m in matches if m[0]), (None, wrong[0] if wrong else []))
    for group in [] if diagnosis else wrong[:1] or groups:
        ours, theirs = [actual[n] for n in group], [expected[n] for n in group]
        diagnosis = diagnosis or _side_effect(actual, expected, mistakes, group, wrong)
        diagnosis = diagnosis or general_pattern(ours, theirs)
    if not wrong:
        return Findings(diagnosis)
    first = next(n for n in blamed if not actual[n].agrees_with(expected[n]))
    return Findings(
        diagnosis,
        _counterexample(examples, first, actual[first], expected[first], student),
        _picture(examples, first, actual[first], expected[first]),
        _fingerprint(actual),
    )


def _outcomes(exercise: Exercise, examples: Examples, *overrides: Path) -> list[Outcome]:
    with closing(TrustedSession(exercise, *overrides)) as session:
        return list(examples.outcomes(session, _patience(exercise)))


def _patience(exercise: Exercise) -> float:
    return exercise.limits.test_seconds + 1


def _explanation(path: Path) -> Diagnosis:
    name = path.name.partition(".")[0]
    first_form = path.with_name(f"{name}.py")
    words = ast.get_docstring(ast.parse(read_text(first_form if first_form.exists() else path)))
    return Diagnosis(mistake=name, explanation=from_docstring(words or name.replace("_", " ")))


def _alike(ours: Sequence[Outcome], theirs: Sequence[Outcome], group: list[int]) -> bool:
    return all(n < len(theirs) and ours[n].agrees_with(theirs[n]) for n in group)


def _known_mistake(
    actual: list[Outcome], mistakes: Mistakes, group: list[int], groups: list[list[int]]
) -> Diagnosis | None:
    """The one mistake that explains this function. The other functions may break a tie."""
    if all(actual[n].error for n in group):
        return None  # a function that never returns could be wrong in any way
    matches = [
        (sum(_alike(actual, outcomes, other) for other in groups), diagnosis)
        for diagnosis, outcomes in mistakes
        if _alike(actual, outcomes, group) and _same_effects(actual, outcomes, group)
    ]
    return _clear_best(matches)


def _resembled_mistake(
    actual: list[Outcome], known: Behaviours, group: list[int]
) -> Diagnosis | None:
    """The one mistake that explains this function wherever a second fault does not crash it."""
    returned = {n for n in group if not _breaks_down(actual[n])}
    if sum(not actual[n].agrees_with(known.expected[n]) for n in returned) < 2:
        return None  # too little to tell a likeness from chance
    fits: dict[str, set[int]] = defaultdict(set)  # the examples that some form of it accounts for
    for diagnosis, theirs in known.mistakes:
        tried = range(min(len(actual), len(theirs)))
        fits[diagnosis.mistake] |= {n for n in tried if _resembles(actual, theirs, n)}
    likely = (found for found, _ in known.mistakes if returned <= fits[found.mistake])
    return _clear_best([(len(fits[found.mistake]), found) for found in likely])


def _clear_best(matches: list[tuple[int, Diagnosis]]) -> Diagnosis | None:
    """The mistake that agrees most over all the functions, unless another agrees as much."""
    best = max((agreement for agreement, _ in matches), default=0)
    likely = {found.mistake: found for agreement, found in matches if agreement == best}
    return next(iter(likely.values())) if len(likely) == 1 else None


def _resembles(ours: list[Outcome], theirs: list[Outcome], n: int) -> bool:
    own, other = ours[n].essence, theirs[n].essence
    if type(own) is type(other) is float and own in (round(other, k) for k in range(2, 7)):
        return True
    return ours[n].agrees_with(theirs[n]) and _same_effects(ours, theirs, [n])


def _breaks_down(outcome: Outcome) -> bool:
    return bool(outcome.error) or (isinstance(outcome.value, float) and math.isnan(outcome.value))


def _same_effects(ours: list[Outcome], theirs: list[Outcome], group: list[int]) -> bool:
    """A mistake that prints or changes its arguments matches only an answer that does so too."""
    return all(
        (ours[n].printed or not theirs[n].printed) and (ours[n].changed or not theirs[n].changed)
        for n in group
    )


def _side_effect(
    actual: list[Outcome],
    expected: list[Outcome],
    mistakes: Mistakes,
    group: list[int],
    wrong: list[list[int]],
) -> Diagnosis | None:
    """Where every result is right, the author's own words for changing the arguments."""

    def changes(outcomes: list[Outcome]) -> bool:
        return any(outcomes[n].changed and not expected[n].changed for n in group if outcomes[n:])

    changing = [(diagnosis, outcomes) for diagnosis, outcomes in mistakes if changes(outcomes)]
    return None if wrong else _known_mistake(actual, changing, group, [group])


def _counterexample(
    examples: Examples, number: int, ours: Outcome, theirs: Outcome, student: ConfinedSession
) -> Evidence:
    # A figure has no short text, but its essence has.
    observed = hasattr(examples.module, "observe")
    actual, expected = (show(o.essence if observed else o.value) for o in (ours, theirs))
    # Where the author has an `essence`, the first raw difference may be one that is allowed.
    comparable = not (ours.error or theirs.error or ours.reduced)
    return Evidence(
        call=examples.items[number].source(),
        expected=say("raises {kind}", kind=theirs.raised) if theirs.error else expected,
        actual=None if ours.error else actual,
        remark=first_difference(ours.value, theirs.value) if comparable else None,
        output=ours.printed,
        error=ours.error,
        cause=ours.error and cause_of(ours.error, student),
    )


def _picture(examples: Examples, number: int, ours: Outcome, theirs: Outcome) -> Text | None:
    picture: Text | None = None
    if hasattr(examples.module, "picture") and not ours.error and not theirs.error:
        with dispensable(), patience(2):  # a result may be too wrong to draw
            picture = examples.module.picture(examples.items[number], ours.value, theirs.value)
    return picture


def _fingerprint(outcomes: list[Outcome]) -> str:
    def coarse(value: Any) -> Any:
        if isinstance(value, list):
            return [coarse(item) for item in value[:200]]
        return f"{value + 0.0:.5g}" if type(value) in (int, float) and abs(value) < 1e300 else value

    seen = [
        outcome.error.kind if outcome.error else coarse(outcome.essence) for outcome in outcomes
    ]
    return hashlib.sha256("".join(map(show, seen)).encode()).hexdigest()[:16]
