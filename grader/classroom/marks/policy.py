"""From raw scores, the assignment's rules and instructors' decisions to a student's mark."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.records import Attempt, Entry, ItemScore, Kind, Person, TestScore
from grader.course import Assignment
from grader.points import ZERO, exact, total
from grader.result import Status


class State(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    MISSING = "missing"  # the files answer nothing
    UNREADABLE = "unreadable"
    CLOSED = "closed"  # everything arrived after the assignment closed
    # A student in one of the following states has no total.
    ABSENT = "absent"
    UNGRADED = "ungraded"
    GRADER_ERROR = "grader_error"
    UNCHECKED = "unchecked"  # the hidden tests are not on this machine
    PENDING = "pending"  # free text awaits a mark


class Decisions:
    """The entries that hold for one student."""

    def __init__(self, history: Iterable[Entry] = ()) -> None:
        latest = {entry.subject: entry for entry in history}
        held = (entry for entry in latest.values() if entry.value is not None)
        own_last = sorted(held, key=lambda entry: entry.alone)
        self._held = {(entry.kind, entry.target, entry.answer): entry for entry in own_last}

    def __bool__(self) -> bool:
        return bool(self._held)

    @property
    def entries(self) -> list[Entry]:
        return list(self._held.values())

    def of_kind(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def get(self, kind: Kind, target: str, answer: str) -> Entry | None:
        return self._held.get((kind, target, answer))

    def newest(self, kind: Kind, target: str) -> Entry | None:
        """Several may hold at once, each for another attempt or essay."""
        held = (entry for entry in self.of_kind(kind) if entry.target == target)
        return max(held, key=lambda entry: entry.at, default=None)

    def mark(self, target: str, answer: str = "") -> Fraction | None:
        entry = self.get(Kind.MARK, target, answer)
        return exact(entry.value) if entry and entry.value else None

    def test_mark(self, item: str, test: TestScore) -> Fraction | None:
        """What a test or question earns, or None while its answer awaits a mark."""
        mark = self.mark(f"{item}/{test.id}", test.answer) if self._held else None
        if mark is not None:
            return min(mark, test.max_score)
        return None if test.answer else test.score

    def moment(self, kind: Kind, checksum: str = "") -> datetime | None:
        entry = self.get(kind, "", checksum)
        return datetime.fromisoformat(entry.value) if entry and entry.value else None


class Standing(Struct, frozen=True):
    """Where a student stands in an assignment. None is a mark not yet known, never a zero."""

    student: str
    person: Person | None
    attempts: tuple[Attempt, ...]  # oldest first
    decisions: Decisions
    state: State
    marks: dict[str, Fraction | None]  # by exercise or quiz, before the penalty
    total: Fraction | None = None
    counted: Attempt | None = None
    received: datetime | None = None
    late: bool = False
    penalty: Fraction = ZERO  # percent

    @property
    def name(self) -> str:
        if self.person and self.person.name:
            return self.person.name
        return self.attempts[-1].origin.sender.name if self.attempts else ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def team(self) -> str:
        """Equal for students whose work is one group's."""
        return (self.counted and self.counted.origin.team) or self.student

    @property
    def items(self) -> tuple[ItemScore, ...]:
        """The raw scores of the attempt that counts."""
        return self.counted.scores.items if self.counted and self.counted.scores else ()


def deadline(rules: Assignment, decisions: Decisions) -> datetime | None:
    """An extension never brings a deadline forward, even when the deadline has moved past it."""
    extension = decisions.moment(Kind.EXTENSION)
    return max(rules.due, rules.utc(extension)) if rules.due and extension else rules.due


def closing(rules: Assignment, decisions: Decisions) -> datetime | None:
    """The last moment at which this student's work counts, grace included."""
    extension = decisions.moment(Kind.EXTENSION)
    if not rules.closes:
        return None
    return max(rules.closes, rules.utc(extension or rules.closes)) + rules.grace


def penalty(rules: Assignment, due: datetime, received: datetime) -> Fraction:
    """In percent. Days are counted on the course's clock, so one may have 23 or 25 hours."""
    arrival = rules.utc(received) - rules.grace
    passed = (
        exact(step.percent)
        for step in rules.late
        if arrival - timedelta(hours=step.after_hours)
        > rules.utc(rules.local(due) + timedelta(days=step.after_days) if step.after_days else due)
    )
    return max(passed, default=ZERO)


def assess(
    rules: Assignment,
    student: str,
    person: Person | None,
    attempts: Sequence[Attempt],
    history: Iterable[Entry],
) -> Standing:
    decisions = Decisions(history)
    # A file that we failed to read stops mattering once something newer has been read.
    attempts = [*(one for one in attempts[:-1] if not one.origin.blameless), *attempts[-1:]]
    times = dict(_arrivals(rules, decisions, attempts))
    known = {number: time for number, time in times.items() if time}
    if len(known) == len(times):
        attempts = sorted(attempts, key=lambda attempt: known[attempt.id])
    marks = {item: decisions.mark(item) for item in rules.items}
    blank = Standing(student, person, tuple(attempts), decisions, State.ABSENT, marks)
    options = [_with_attempt(rules, blank, attempt, times[attempt.id]) for attempt in attempts]
    chosen = _choose(rules, options) if options else _with_total(blank)
    final = decisions.mark("")
    if final is None and (chosen.total is None or not decisions.of_kind(Kind.MARK)):
        return chosen
    if final is not None:
        chosen = replace(chosen, total=final, penalty=ZERO)
    full = total(item.max_score for item in chosen.items)
    earned = total(mark or ZERO for mark in chosen.marks.values()) if final is None else final
    return replace(chosen, state=State.PASSED if earned >= full > 0 else State.FAILED)


def _arrivals(
    rules: Assignment, decisions: Decisions, attempts: Sequence[Attempt]
) -> Iterator[tuple[int, datetime | None]]:
    """A time that was entered is for some files, and so for their last copy."""
    last = {attempt.checksum: attempt for attempt in attempts}
    for attempt in attempts:
        entered = decisions.moment(Kind.RECEIVED, attempt.checksum)
        received = entered if entered and last[attempt.checksum] is attempt else attempt.received
        yield attempt.id, rules.utc(received) if received else None


def _choose(rules: Assignment, options: list[Standing]) -> Standing:
    """Work that came too late, is unreadable or is blank never displaces work that is not."""
    for useless in (State.CLOSED, State.UNREADABLE, State.MISSING):
        options = [option for option in options if option.state is not useless] or options
    return options[-1] if rules.counts == "latest" else max(reversed(options), key=_ceiling)


def _ceiling(option: Standing) -> tuple[Fraction | float, bool]:
    """The most that an attempt may come to: the best is not known while another could beat it."""
    if option.total is not None:
        return option.total, True
    if option.state is not State.PENDING:
        return float("inf"), False
    most = ZERO
    for item in option.items:
        marks = [(option.decisions.test_mark(item.id, test), test) for test in item.tests]
        possible = total(test.max_score if mark is None else mark for mark, test in marks)
        most += possible if (mark := option.marks.get(item.id)) is None else mark
    return most * (100 - option.penalty) / 100, False


def _with_attempt(
    rules: Assignment, blank: Standing, attempt: Attempt, received: datetime | None
) -> Standing:
    decisions = blank.decisions
    late, percent = _lateness(rules, decisions, attempt, received)
    standing = replace(blank, counted=attempt, received=received, late=late, penalty=percent)
    if received and (last := closing(rules, decisions)) and received > last:
        marks: dict[str, Fraction | None] = {id: m or ZERO for id, m in blank.marks.items()}
        return _with_total(replace(standing, state=State.CLOSED, marks=marks, penalty=ZERO))
    items = {} if attempt.queued else {item.id: item for item in standing.items}
    outcomes = {
        id: _item_mark(items.get(id), decisions) if override is None else override
        for id, override in blank.marks.items()
    }
    states = [state for state in outcomes.values() if isinstance(state, State)]
    raw = State(attempt.scores.status) if attempt.scores else State.UNGRADED
    marks = {id: None if isinstance(mark, State) else mark for id, mark in outcomes.items()}
    state = min(states, key=list(State).index, default=raw)
    return _with_total(replace(standing, state=state, marks=marks))


def _with_total(standing: Standing) -> Standing:
    marks = [mark for mark in standing.marks.values() if mark is not None]
    if len(marks) < len(standing.marks):
        return standing
    return replace(standing, total=total(marks) * (100 - standing.penalty) / 100)


def _item_mark(item: ItemScore | None, decisions: Decisions) -> Fraction | State:
    """The mark, or why there is none."""
    if item is None:
        return State.UNGRADED
    if item.status is Status.GRADER_ERROR:
        return State.GRADER_ERROR
    if item.unchecked:
        return State.UNCHECKED
    if not decisions and not any(test.answer for test in item.tests):
        return item.score
    marks = [decisions.test_mark(item.id, test) for test in item.tests]
    return State.PENDING if None in marks else total(mark or ZERO for mark in marks)


def _lateness(
    rules: Assignment, decisions: Decisions, attempt: Attempt, received: datetime | None
) -> tuple[bool, Fraction]:
    due = deadline(rules, decisions)
    if due and received:
        return received > due + rules.grace, penalty(rules, due, received)
    if not attempt.origin.marked_late or decisions.moment(Kind.EXTENSION):
        return False, ZERO
    # Late by an unknown time: charge only what the first second would cost.
    return True, penalty(rules, due, due + timedelta(seconds=1)) if due else ZERO
