"""Which of a student's attempts a decision is for."""

from grader.classroom.marks.policy import Standing
from grader.classroom.records import Attempt, Kind, TestScore
from grader.course import Assignment
from grader.errors import InputError
from grader.language import say


def tests_of(attempt: Attempt | None) -> dict[str, TestScore]:
    items = attempt.scores.items if attempt and attempt.scores else ()
    return {f"{item.id}/{test.id}": test for item in items for test in item.tests}


def answer_of(attempt: Attempt | None, kind: Kind, target: str) -> str:
    """The files or the free text that a decision holds for. Empty if it holds for any attempt."""
    if attempt and kind is Kind.RECEIVED:
        return attempt.checksum
    test = tests_of(attempt).get(target)
    return test.answer if test and kind is Kind.MARK else ""


def meant_attempt(
    rules: Assignment, standing: Standing, kind: Kind, target: str, number: int | None
) -> Attempt | None:
    if number is None:
        return _likely(rules, standing, kind, target)
    return _named(standing, kind, target, number)


def _named(standing: Standing, kind: Kind, target: str, number: int) -> Attempt:
    """Attempts are numbered as on the student's page."""
    attempts = enumerate(standing.attempts, 1)
    fitting = {n: attempt for n, attempt in attempts if answer_of(attempt, kind, target)}
    if number in fitting:
        return fitting[number]
    if fitting:
        numbers = ", ".join(map(str, fitting))
        raise InputError(say("Give --attempt one of: {numbers}.", numbers=numbers))
    raise InputError(say("Leave out --attempt: this would hold for every attempt."))


def _likely(rules: Assignment, standing: Standing, kind: Kind, target: str) -> Attempt | None:
    """Refuses where an earlier decision may have made another attempt count."""
    meant = standing.counted
    if kind is Kind.RECEIVED:
        late = [attempt for attempt in standing.attempts if attempt.origin.marked_late]
        meant = late[-1] if late and meant not in late else meant
    if meant and (kind is Kind.RECEIVED or rules.counts == "best"):
        for number, other in enumerate(standing.attempts, 1):
            answer = answer_of(other, kind, target)
            is_another = answer not in ("", answer_of(meant, kind, target))
            if is_another and standing.decisions.get(kind, target, answer):
                raise InputError(
                    say(
                        "This was already entered for attempt {earlier} of {student}. Add "
                        "--attempt {earlier} to correct that, or --attempt {other} for the other.",
                        student=standing.label,
                        earlier=number,
                        other=standing.attempts.index(meant) + 1,
                    )
                )
    return meant
