"""What an instructor should look at before the marks go out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from grader.classroom.intake.matching import is_guess
from grader.classroom.marks.policy import Standing, State
from grader.classroom.marks.register import Register
from grader.classroom.records import Attempt, Intake, Kind
from grader.language import Text, say
from grader.result import Status

MOST_CAUSES = 20  # each takes a whole result to read


class Concern(Struct, frozen=True):
    id: str
    title: Text
    cases: list[tuple[str, Text]]  # a student or a file, and what there is to add


def attention(register: Register, standings: Sequence[Standing]) -> list[Concern]:
    intake = register.book.recall("intake", Intake).get(register.assignment, Intake(course=""))
    concerns = [
        *_by_state(register, standings),
        Concern("set_aside", say("Files that were not graded"), list(intake.set_aside)),
        *_doubts(register, standings, set(intake.gone)),
        Concern("shared_id", say("Answered a quiz under one id"), list(_shared_ids(standings))),
    ]
    return [concern for concern in concerns if concern.cases]


def state_titles() -> dict[State, Text]:
    return {
        State.GRADER_ERROR: say("The grader failed; run again"),
        State.UNGRADED: say("Not graded yet"),
        State.UNCHECKED: say("No mark: the course lacks solutions/"),
        State.PENDING: say("Awaits marking"),
        State.UNREADABLE: say("Unreadable"),
        State.MISSING: say("No answer found"),
        State.CLOSED: say("Arrived after closing"),
        State.ABSENT: say("Handed in nothing"),
    }


def _by_state(register: Register, standings: Sequence[Standing]) -> Iterator[Concern]:
    for state, title in state_titles().items():
        found = [standing for standing in standings if standing.state is state]
        cases = [
            (one.student, _cause(register, one, n < MOST_CAUSES)) for n, one in enumerate(found)
        ]
        yield Concern(state.value, title, cases)


def _cause(register: Register, standing: Standing, in_depth: bool) -> Text:
    attempt = standing.counted
    if not attempt or not attempt.scores:
        return ""
    if standing.state is State.PENDING:
        return ", ".join(
            f"{item.id}/{test.id}"
            for item in standing.items
            for test in item.tests
            if standing.decisions.test_mark(item.id, test) is None
        )
    if standing.state is State.GRADER_ERROR and in_depth:
        result = register.book.result(attempt.id)
        for item in result.exercises if result else ():
            if item.status is Status.GRADER_ERROR and item.notes:
                return item.notes[0].message
    return attempt.scores.unreadable or ""


def _doubts(register: Register, standings: Sequence[Standing], gone: set[str]) -> Iterator[Concern]:
    handed_in = [(one, one.counted) for one in standings if one.counted]
    has_roster = any(one.person for one in standings)

    def concern(id: str, title: Text, applies: Callable[[Standing, Attempt], object]) -> Concern:
        return Concern(id, title, [(s.student, "") for s, one in handed_in if applies(s, one)])

    yield concern(
        "unmatched",
        say("Work that matches nobody on the roster"),
        lambda standing, _: has_roster and not standing.person,
    )
    guessed: list[tuple[str, Text]] = [
        (standing.student, attempt.origin.sender.id)
        for standing, attempt in handed_in
        if standing.person
        and not attempt.origin.team
        and is_guess(attempt.origin.sender, standing.person)
    ]
    yield Concern("guessed", say("Matched by a name, or by part of a file's name"), guessed)
    yield concern(
        "late_unknown",
        say("Late by an unknown time; enter it with `grade received`"),
        lambda standing, _: register.rules.late and standing.late and not standing.received,
    )
    yield concern(
        "no_time",
        say("Taken as on time, since the source does not say when it arrived"),
        lambda standing, attempt: (
            (register.rules.late or register.rules.closes)
            and not (standing.received or attempt.origin.sender.lms == "canvas")
        ),
    )
    yield concern(
        "later_unused",
        say("The latest attempt is unreadable, blank or too late, so an earlier one counts"),
        lambda one, attempt: register.rules.counts == "latest" and attempt is not one.attempts[-1],
    )
    yield concern(
        "earlier_better",
        say("An attempt that does not count scored higher on an exercise or quiz"),
        lambda standing, attempt: any(_beats(other, attempt) for other in standing.attempts),
    )
    yield concern(
        "old_mark",
        say("A manual mark was given for another attempt, and still holds"),
        lambda standing, attempt: any(
            entry.attempt != attempt.id and not entry.answer
            for entry in standing.decisions.of_kind(Kind.MARK)
        ),
    )
    yield concern(
        "gone",
        say("Kept from an earlier source; `grade drop` leaves a student out"),
        lambda standing, _: standing.student in gone,
    )


def _beats(other: Attempt, counted: Attempt) -> bool:
    if other is counted or not (other.scores and counted.scores):
        return False
    scores = {item.id: item.score for item in counted.scores.items}
    return any(item.score > scores.get(item.id, item.score) for item in other.scores.items)


def _shared_ids(standings: Sequence[Standing]) -> Iterator[tuple[str, Text]]:
    users = defaultdict(list)
    for standing in standings:
        for item in standing.items:
            for claimed in item.drawn_for:
                users[item.id, claimed].append(standing)
    for (quiz, claimed), found in users.items():
        if len({one.team for one in found}) > 1:
            yield from ((one.student, f"{quiz}: {claimed or '?'}") for one in found)
