"""One student and one assignment: what they may hand in, and what they may see."""

import hashlib
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from pathlib import PurePosixPath

import msgspec

from grader.classroom.intake.hand_ins import is_code
from grader.classroom.marks.policy import Standing, assess, closing, deadline
from grader.classroom.marks.register import Register
from grader.classroom.records import Attempt, Kind
from grader.classroom.reports import feedback
from grader.client.protocol import Receipt, check_upload
from grader.errors import InputError
from grader.extract.files import MEGABYTE
from grader.extract.model import SAVED_ANSWER
from grader.extract.reading import read_submission
from grader.language import Text, say
from grader.quiz.answers import is_blank
from grader.result import Result
from grader.server.grading import FREE, Grading
from grader.server.store import Store

SHEET = "browser-answers.ipynb"  # holds the quiz answers that were saved on the server
MOST_WAITING = 20
MOST_STORED_BYTES = 2048 * MEGABYTE


@dataclass(frozen=True)
class Report:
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
        """When hidden verdicts show by themselves: once this student's late work is over."""
        if self.rules.show_hidden == "on_release":
            return None
        return self.closes or (self.due and self.due + self.rules.grace)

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
        return not all(map(_is_void, self.standing.attempts))

    @property
    def has_unsent_answers(self) -> bool:
        sheet, attempts = self._sheet(), self.standing.attempts
        sent = (self.store.digests(attempt.id).get(SHEET) for attempt in reversed(attempts))
        return bool(sheet and hashlib.sha256(sheet).hexdigest() not in sent)

    def hand_in(self, files: dict[str, bytes], key: str) -> Attempt:
        """Store an attempt that arrived `now`, with the quiz answers that are saved here."""
        check_upload(files)
        _check_names(list(files))
        if (sheet := self._sheet()) and (documents := _documents(files)):
            # Beside a notebook, a file is read only if its name says that it is code.
            unnamed = {name: f"{name}.py" for name in documents if not is_code(name)}
            files = {unnamed.get(name, name): data for name, data in files.items()} | {SHEET: sheet}
        return self._enter(files, key)

    def hand_in_answers(self, key: str) -> Attempt:
        """An attempt covers the whole assignment, so the files last handed in go with it."""
        if not (sheet := self._sheet()):
            raise InputError(say("Answer at least one question first."))
        earlier = (a for a in reversed(self.standing.attempts) if not _is_void(a))
        files = next(filter(_documents, (self.store.files(attempt.id) for attempt in earlier)), {})
        return self._enter(files | {SHEET: sheet}, key)

    def report(self, attempt: Attempt) -> Report | Future[None]:
        """All that the student may know of an attempt, or else what to wait for."""
        if not self.withheld:
            return self.full_report(attempt) or self.grading.ask(attempt)
        if not (preview := self.store.preview(attempt.id)):
            return self.grading.ask(attempt, public=True)
        if self.withheld == self.rules.items:
            return Report(preview, [self.withholding])
        if not (result := self.store.result(attempt.id)):
            return self.grading.ask(attempt)
        items = [item for item in result.exercises if item.id not in self.withheld]
        mixed = msgspec.structs.replace(result, exercises=(*items, *preview.exercises))
        return Report(mixed, [self.withholding])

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
                number = self.store.add_attempt(name, self.student, files, self.now)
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
        """The answers as a widget would have saved them, so the newer of the two counts."""
        answers = self.store.answers(self.register.assignment, self.student)
        if all(is_blank(saved.value) for saved in answers):
            return None
        shown = {"output_type": "display_data", "metadata": {}}
        outputs = [
            shown | {"data": {SAVED_ANSWER: one, "text/plain": f"{one.question}: {one.value}"}}
            for one in answers
        ]
        cell = {"cell_type": "code", "metadata": {}, "source": "", "outputs": outputs}
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}}
        return msgspec.json.encode(notebook | {"cells": [cell | {"execution_count": None}]})


def _is_void(attempt: Attempt) -> bool:
    return bool(attempt.scores and attempt.scores.status in ("unreadable", "missing"))


def _documents(files: dict[str, bytes]) -> list[str]:
    try:
        return [document.name for document in read_submission(files).documents]
    except InputError:
        return []


def _check_names(names: list[str]) -> None:
    """The names become paths in a student's working folder."""
    if not names:
        raise InputError(say("Choose a file to hand in."))
    folders = {str(folder) for name in names for folder in PurePosixPath(name[:200]).parents}
    for name in names:
        is_odd = {"", ".", ".."} & set(name.split("/")) or "\\" in name or name[1:2] == ":"
        if is_odd or name in folders or min(name) < " " or len(name.encode()) > 250:
            message = say("The name `{name}` cannot be used. Rename the file.", name=name[:100])
            raise InputError(message)
