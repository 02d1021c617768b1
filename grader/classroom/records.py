"""What a gradebook holds. Records are stored as JSON, so a new field needs a default."""

import hashlib
from collections.abc import Container
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from grader.language import Text, localize
from grader.result import ExerciseResult, Record, Result, Status, TestResult


class Person(Record, frozen=True, kw_only=True):
    """A row of the roster."""

    id: str
    name: str = ""
    email: str = ""
    login: str = ""
    group: str = ""
    aliases: tuple[str, ...] = ()  # other ids, such as a login
    lms: str = ""  # set if the row comes from that system's own export, with its own id
    lms_id: str = ""


class Sender(Record, frozen=True, kw_only=True):
    """Who handed work in, as the folder or the download names them."""

    id: str
    lms: str = ""
    name: str = ""
    email: str = ""

    @property
    def key(self) -> str:
        """The same in every download, even if their name changes."""
        return f"{self.lms}:{self.id}"

    @property
    def stand_in(self) -> str:
        """Their id in a class whose roster gives `id` to someone else."""
        return f"{self.lms}-{self.id}"


class Origin(Record, frozen=True, kw_only=True):
    """Where an attempt came from."""

    sender: Sender
    team: str = ""  # equal for the copies of one group's work
    marked_late: bool = False  # by a system that does not say how late
    refusal: Text | None = None  # why the files were not taken
    blameless: bool = False  # the refusal is no fault of the student's


class TestScore(Struct, frozen=True, array_like=True, gc=False):
    __test__ = False

    id: str
    score: Fraction
    max_score: Fraction
    answer: str = ""  # the digest of free text that awaits a mark


class ItemScore(Struct, frozen=True, array_like=True, gc=False):
    """The numbers of an exercise or quiz: small enough to hold for a whole class."""

    id: str
    status: Status
    score: Fraction
    max_score: Fraction
    unchecked: Fraction
    tests: tuple[TestScore, ...]
    mistake: str = ""
    behaviour: str = ""
    drawn_for: tuple[str, ...] = ()


class Scores(Struct, frozen=True, array_like=True, gc=False):
    status: Status
    items: tuple[ItemScore, ...]
    unreadable: Text | None = None


class Attempt(Struct, frozen=True):
    id: int
    assignment: str
    student: str
    received: datetime | None  # without a zone, it is on the course's clock
    checksum: str
    origin: Origin
    queued: bool  # awaits grading, or grading again
    scores: Scores | None  # from the last time that it was graded
    revision: int  # counts those times


class Kind(StrEnum):
    MARK = "mark"
    COMMENT = "comment"
    EXTENSION = "extension"
    RECEIVED = "received"  # the time of arrival, where the download lacks it or has it wrong
    DROP = "drop"  # leaves the student out of reports and exports


class Entry(Record, frozen=True, kw_only=True):
    """An instructor's decision. The latest on a subject holds; the rest are its history."""

    student: str
    kind: Kind
    target: str = ""  # ITEM, ITEM/TEST, or empty for the whole assignment
    value: str | None  # None withdraws the decision
    answer: str = ""  # a mark for free text holds only for the text that was read
    attempt: int | None = None  # the one that it was made on
    alone: bool = False  # a member's own, which holds over their group's
    author: str
    reason: str = ""
    at: datetime

    @property
    def subject(self) -> tuple[Kind, str, str, bool]:
        return self.kind, self.target, self.answer, self.alone

    @property
    def is_shared(self) -> bool:
        """Whether it is for a whole group. A total, or a comment on the whole, is personal."""
        return not self.alone and (bool(self.target) or self.kind is Kind.RECEIVED)

    def is_on(self, attempts: Container[int | None]) -> bool:
        """Whether it is about this work, and not about the person."""
        return self.attempt in attempts and self.kind not in (Kind.EXTENSION, Kind.DROP)


class Intake(Record, frozen=True, kw_only=True):
    """What the latest batch of an assignment found in its source."""

    course: str
    set_aside: tuple[tuple[str, Text], ...] = ()  # files that were not graded, and why
    gone: tuple[str, ...] = ()  # students whose work came from an earlier source


def scores_of(result: Result) -> Scores:
    return Scores(result.status, tuple(map(_item_score, result.exercises)), result.unreadable)


def _item_score(item: ExerciseResult) -> ItemScore:
    tests = tuple(TestScore(t.id, t.score, t.max_score, answer_digest(t)) for t in item.tests)
    mistake = item.diagnosis.mistake if item.diagnosis else ""
    numbers = (item.score, item.max_score, item.unchecked)
    return ItemScore(item.id, item.status, *numbers, tests, mistake, item.behaviour, item.drawn_for)


def answer_digest(test: TestResult) -> str:
    if not test.pending:
        return ""
    text = localize(test.evidence.actual or "", "en") if test.evidence else ""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
