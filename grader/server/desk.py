"""One student and one assignment: what they may hand in, and what they may see."""

import hashlib
from concurrent.futures import Future
from datetime import datetime
from fractions import Fraction

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.marks.policy import Standing, assess, closing, deadline
from grader.classroom.marks.register import Register
from grader.classroom.records import Attempt, Kind
from grader.classroom.reports import feedback
from grader.client.protocol import Receipt
from grader.errors import InputError
from grader.extract.files import MEGABYTE
from grader.language import Text, say
from grader.result import Result
from grader.server.grading import FREE, Grading
from grader.server.parcel import SHEET, check, completed, sheet_of, with_sheet
from grader.server.store import Store

MOST_WAITING = 20
MOST_STORED_BYTES = 2048 * MEGABYTE


class Report(Struct, frozen=True):
    result: Result
    remarks: list[Text]
    final_score: Fraction | None = None


class Desk:
    """Made for one request, which arrived `now`."""

    def __init__(
        self, store: Store, grading: Grading, register: Register, student: str, now: datetime
    ) -> None:
        self.store, self.grading, self.register = store, grading, register
        self.student, self.now, self.rules = student, now, register.rules
        self.standing = register.standing(student)  # this holds hidden verdicts
        is_over = (self.reveals and self.reveals < now) or store.is_released(register.assignment)
        self.withheld = () if is_over else grading.edition.guarded.get(register.assignment, ())

    @property
    def due(self) -> datetime | None:
        return deadline(self.rules, self.standing.decisions)

    @property
    def closes(self) -> datetime | None:
        return closing(self.rules, self.standing.decisions)

    @property
    def has_opened(self) -> bool:
        return not self.rules.opens or self.rules.opens <= self.now

    @property
    def has_closed(self) -> bool:
        return bool(self.closes and self.closes < self.now)

    @property
    def reveals(self) -> datetime | None:
        """When verdicts show by themselves. By default, not while a late answer could use them."""
        if self.rules.show_hidden == "after_deadline":
            return self.closes or (self.due and self.due + self.rules.grace)
        return self.closes if self.rules.show_hidden == "at_once" else None

    @property
    def attempts_left(self) -> int | None:
        """Work that awaits its first result holds an attempt, which it may give back."""
        used = sum(not (one.scores and one.scores.status in FREE) for one in self.standing.attempts)
        return self.rules.attempts and max(0, self.rules.attempts - used)

    @property
    def obstacle(self) -> Text | None:
        """Why nothing can be handed in now."""
        if self.rules.opens and not self.has_opened:
            return say("This assignment opens at {time}.", time=self.rules.show(self.rules.opens))
        if self.closes and self.has_closed:
            return say(
                "This assignment closed at {time}. Ask your instructor if you need an extension.",
                time=self.rules.show(self.closes),
            )
        if self.attempts_left == 0:
            return say("You have no attempts left. The limit is {most}.", most=self.rules.attempts)
        return None

    @property
    def has_work(self) -> bool:
        return bool(self._real_attempts)

    @property
    def _real_attempts(self) -> list[Attempt]:
        void = ("unreadable", "missing")
        return [a for a in self.standing.attempts if not (a.scores and a.scores.status in void)]

    @property
    def has_unsent_answers(self) -> bool:
        sheet, attempts = self._sheet(), self.standing.attempts
        sent = (self.store.digests(attempt.id).get(SHEET) for attempt in reversed(attempts))
        return bool(sheet and hashlib.sha256(sheet).hexdigest() not in sent)

    def hand_in(self, files: dict[str, bytes], key: str) -> Attempt:
        """Store an attempt that arrived `now`, with the quiz answers that are saved here."""
        check(files)
        return self._enter(with_sheet(files, self._sheet()), key)

    def hand_in_answers(self, key: str) -> Attempt:
        if not (sheet := self._sheet()):
            raise InputError(say("Answer at least one question first."))
        return self._enter({SHEET: sheet}, key)

    def report(self, attempt: Attempt) -> Report | Future[None]:
        """All that the student may know of an attempt, or else what to wait for."""
        if isinstance(report := self._report(attempt), Report):
            report.remarks.extend(self._warnings(attempt, report.result))
        return report

    def _report(self, attempt: Attempt) -> Report | Future[None]:
        if not self.withheld:
            return self.full_report(attempt) or self.grading.ask(attempt)
        if not (preview := self.store.preview(attempt.id)):
            return self.grading.ask(attempt, public=True)
        if self.withheld == self.rules.items:
            return Report(preview, [self.withholding])
        if not (result := self.store.result(attempt.id)):
            return self.grading.ask(attempt)
        items = [item for item in result.exercises if item.id not in self.withheld]
        mixed = replace(result, exercises=(*items, *preview.exercises))
        return Report(mixed, [self.withholding])

    def _warnings(self, attempt: Attempt, shown: Result) -> list[Text]:
        """That work which was handed in earlier no longer counts."""
        *_, latest = self._real_attempts or [attempt]
        if latest.id != attempt.id or shown.status in FREE:
            return []
        items = (item for one in self._real_attempts if one.scores for item in one.scores.items)
        answered = {item.id for item in items if item.status != "missing"}
        lost = [one.id for one in shown.exercises if one.status == "missing" and one.id in answered]
        message = say(
            "Only one attempt counts, and this one lacks your earlier answers to {names}. "
            "Hand in all your files together.",
            names=", ".join(lost),
        )
        return [message] if lost else []

    def full_report(self, attempt: Attempt) -> Report | None:
        if not (attempt.scores and (result := self.store.result(attempt.id))):
            return None
        standing = self.standing
        if not standing.counted or standing.counted.id != attempt.id:
            return Report(result, [say("This is not the attempt that counts.")])
        if attempt.queued or standing.counted.revision != attempt.revision:
            return Report(result, [say("This is being graded again, so its marks may change.")])
        remarks = feedback.remarks(self.register, standing)
        return Report(feedback.marked(result, standing), remarks, standing.total)

    def alone(self, attempt: Attempt) -> Standing:
        """Where the student would stand with this attempt alone, had nobody set their total."""
        decisions = (e for e in self.standing.decisions.entries if e.target or e.kind != Kind.MARK)
        return assess(self.rules, self.student, None, [attempt], decisions)

    @property
    def withholding(self) -> Text:
        what = say("Marks for graded quizzes")
        if self.rules.show_hidden != "at_once":
            what = say("Marks for hidden tests and graded quizzes")
        if self.reveals:
            when = self.rules.show(self.reveals)
            return say("{what} are shown after {time}.", what=what, time=when)
        return say("{what} are shown when your instructor releases them.", what=what)

    def receipt(self, attempt: Attempt) -> Receipt:
        time = attempt.received and self.rules.local(attempt.received).isoformat(" ", "seconds")
        whose = (attempt.id, self.student, attempt.assignment, time or "")
        digests = self.store.digests(attempt.id)
        return Receipt(*whose, digests, self.attempts_left, bool(self.withheld))

    def _enter(self, files: dict[str, bytes], key: str) -> Attempt:
        name, size = self.register.assignment, sum(map(len, files.values()))
        key = hashlib.sha256(msgspec.msgpack.encode((key, name, files))).hexdigest()
        with self.store.transaction():  # no other upload comes between the count and the entry
            if not (number := self.store.upload(self.student, key)):
                self.standing = self.register.standing(self.student)
                if obstacle := self.obstacle or self._excess(size):
                    raise InputError(obstacle)
                history = (self.store.files(one.id) for one in reversed(self._real_attempts))
                whole = completed(files, history, self.rules.exercises)
                number = self.store.add_attempt(name, self.student, whole, self.now)
                self.store.note_upload(self.student, key, number, size)
            self.standing = self.register.standing(self.student)
        [attempt] = (attempt for attempt in self.standing.attempts if attempt.id == number)
        if self.withheld:
            self.grading.ask(attempt, public=True)
        self.grading.ask(attempt, awaited=self.withheld != self.rules.items)
        return attempt

    def _excess(self, size: int) -> Text | None:
        ungraded = [attempt for attempt in self.standing.attempts if not attempt.scores]
        unseen = [one for one in ungraded if not (self.withheld and self.store.preview(one.id))]
        if len(unseen) >= MOST_WAITING:
            return say("{most} of your uploads await grading. Wait for them.", most=MOST_WAITING)
        if self.store.bytes_uploaded(self.student) + size > MOST_STORED_BYTES:
            return say(
                "Your uploads would come to more than {size} MB in all. Clear the notebook's "
                "outputs, or ask your instructor.",
                size=MOST_STORED_BYTES // MEGABYTE,
            )
        return None

    def _sheet(self) -> bytes | None:
        return sheet_of(self.store.answers(self.register.assignment, self.student))
