from datetime import UTC, datetime, timedelta
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.marks.policy import State, assess
from grader.classroom.records import (
    Attempt,
    Entry,
    ItemScore,
    Kind,
    Origin,
    Scores,
    Sender,
    TestScore,
)
from grader.course import Assignment, load_course
from grader.errors import CourseError
from grader.result import Status
from tests.support import write

STEPS = [{"percent": 10}, {"after_days": 1, "percent": 25}, {"after_days": 3, "percent": 100}]


def rules(**keys):
    given = {"exercises": ["e"], "timezone": "America/New_York", "due": "2030-11-02T23:00"}
    return msgspec.convert(given | {"late": STEPS} | keys, Assignment)


def attempt(number, score, received=None, status=Status.FAILED, essay="", **origin):
    tests = [
        TestScore("t", Fraction(score), Fraction(8)),
        TestScore("u", Fraction(0), Fraction(2), essay),
    ]
    item = ItemScore("e", status, Fraction(score), Fraction(10), Fraction(0), tuple(tests))
    time = datetime.fromisoformat(received) if isinstance(received, str) else received
    origin = Origin(sender=Sender(id="s"), **origin)
    return Attempt(
        number, "a", "s", time, f"sum{number}", origin, False, Scores(status, (item,)), 1
    )


def entry(kind, value, **more):
    return Entry(student="s", kind=kind, value=value, author="t", at=datetime.now(UTC), **more)


def standing(rules, *attempts, history=()):
    return assess(rules, "s", None, attempts, history)


@pytest.mark.parametrize(
    ("received", "keys", "percent"),
    [
        ("2030-11-02T23:00:00", {}, 0),
        ("2030-11-02T23:00:01", {}, 10),
        ("2030-11-03T03:00:00Z", {}, 0),
        ("2030-11-02T23:15:00", {"grace_minutes": 15}, 0),
        ("2030-11-02T23:15:01", {"grace_minutes": 15}, 10),
        ("2030-11-03T22:59:00", {}, 10),  # the clocks went back: 24 hours 59 minutes late
        ("2030-11-03T23:01:00", {}, 25),
        ("2030-11-03T22:59:00", {"late": [{"after_hours": 24, "percent": 5}]}, 5),
        ("2030-11-02T23:59:59", {"due": "2030-11-02"}, 0),
        ("2030-11-03T01:10:00-05:00", {"due": "2030-11-03T01:30:00-04:00"}, 10),
        ("2031-01-01T00:00:00", {}, 100),
    ],
)
def test_late_penalties(received, keys, percent):
    found = standing(rules(**keys), attempt(1, 8, received))
    assert (found.penalty, found.total) == (percent, Fraction(8 * (100 - percent), 100))


def test_an_extension_moves_the_deadline_and_the_closing_but_never_forward():
    work, closes = attempt(1, 8, "2030-11-05T12:00"), rules(closes="2030-11-04")
    assert (standing(closes, work).state, standing(closes, work).total) == (State.CLOSED, 0)
    extended = [entry(Kind.EXTENSION, "2030-11-05T17:00:00+00:00")]
    assert standing(closes, work, history=extended).total == 8
    assert standing(closes, work, history=[*extended, entry(Kind.EXTENSION, None)]).total == 0
    later = attempt(1, 8, "2030-11-09T12:00")
    assert standing(rules(due="2030-11-10"), later, history=extended).total == 8


def test_an_entered_time_of_arrival_holds_for_that_attempt_only():
    history = [entry(Kind.RECEIVED, "2030-11-04T17:00:00+00:00", answer="sum1")]
    assert standing(rules(), attempt(1, 8, marked_late=True)).penalty == 10
    assert standing(rules(grace_minutes=5), attempt(1, 8, marked_late=True)).penalty == 0
    assert standing(rules(), attempt(1, 8, marked_late=True), history=history).penalty == 25
    assert standing(rules(), attempt(2, 8), history=history).penalty == 0


def test_best_counts_after_penalties_and_latest_by_time_of_arrival():
    attempts = attempt(1, 8, "2030-11-04T12:00"), attempt(2, 7, "2030-11-01T12:00")
    assert standing(rules(counts="best"), *attempts).total == 7
    assert standing(rules(counts="latest"), *attempts).total == 6


def test_the_best_is_unknown_only_while_another_attempt_could_beat_it():
    best = rules(counts="best")
    assert standing(best, attempt(1, 0, status=Status.GRADER_ERROR), attempt(2, 5)).total is None
    assert standing(best, attempt(1, 4, essay="x"), attempt(2, 5)).state is State.PENDING
    assert standing(best, attempt(1, 2, essay="x"), attempt(2, 5)).total == 5


def test_overrides():
    late = attempt(1, 0, "2030-11-02T23:30", status=Status.GRADER_ERROR)
    assert standing(rules(), late, history=[entry(Kind.MARK, "10", target="e")]).total == 9
    assert standing(rules(), late, history=[entry(Kind.MARK, "7")]).total == 7
    assert (
        standing(rules(), attempt(1, 8), history=[entry(Kind.MARK, "0", target="e/t")]).total == 0
    )
    assert standing(rules(), history=[entry(Kind.MARK, "0")]).total == 0
    assert standing(rules()).total is None


HOURS = st.integers(-100, 200).map(lambda n: datetime(2030, 11, 3, tzinfo=UTC) + timedelta(hours=n))


@given(st.lists(st.tuples(st.integers(0, 8), HOURS), min_size=1, max_size=5), HOURS)
def test_best_is_never_below_latest_and_an_extension_never_costs(work, until):
    attempts = [attempt(number, *pair) for number, pair in enumerate(work)]
    best = standing(rules(counts="best"), *attempts).total
    latest = standing(rules(), *attempts).total
    extended = standing(rules(), *attempts, history=[entry(Kind.EXTENSION, until.isoformat())])
    assert 0 <= latest <= best <= max(score for score, _ in work)
    assert extended.total >= latest


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("due = 2030-01-31", "needs a `timezone`"),
        ('timezone = "Mars/Base"', "no zone name"),
        ('timezone = "UTC"\ndue = "01/02/2030"', "must be a time"),
        ('timezone = "UTC"\ndue = 2030-01-31\ncloses = 2030-01-30', "follow one another"),
        ("late = [{ percent = 10 }]", "needs a `due`"),
        ("late = [{ percent = 110 }]", "<= 100"),
    ],
)
def test_unusable_rules_are_named(tmp_path, keys, complaint):
    with pytest.raises(CourseError, match=complaint):
        load_course(write(tmp_path, {"exercises/course.toml": f"[assignments.a]\n{keys}"}))
