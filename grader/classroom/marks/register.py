"""One assignment of a course in a gradebook: everyone's standing, and the way to change it."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.marks.aim import answer_of, meant_attempt, tests_of
from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.marks.policy import Decisions, Standing, assess, closing, deadline
from grader.classroom.records import Attempt, Entry, Kind
from grader.course import Assignment, Course
from grader.course.assignment import parse_moment
from grader.errors import InputError
from grader.language import Text, natural, say
from grader.points import exact, rounded, total

LONGEST_COMMENT = 20_000


def rules_of(course: Course, name: str) -> Assignment:
    """`a+b` stands for several assignments as one, if they differ only in what they ask."""
    if name in course.assignments:
        return course.assignments[name]
    parts = [course.assignment(part) for part in name.split("+")]
    terms, *others = (replace(part, title="", exercises=(), quizzes=()) for part in parts)
    if any(other != terms for other in others):
        raise InputError(
            say(
                "The work fits assignments whose rules differ. Add --assignment with one of: "
                "{names}.",
                names=name.replace("+", ", "),
            )
        )
    return replace(
        terms,
        exercises=tuple(dict.fromkeys(id for part in parts for id in part.exercises)),
        quizzes=tuple(dict.fromkeys(id for part in parts for id in part.quizzes)),
    )


class Register(Struct, frozen=True, dict=True):
    book: Gradebook
    course: Course
    assignment: str

    @cached_property
    def rules(self) -> Assignment:
        return rules_of(self.course, self.assignment)

    @property
    def title(self) -> Text:
        return self.rules.title or self.assignment

    def standing(self, student: str) -> Standing:
        attempts = self.book.attempts(self.assignment, student)
        history = self.book.history(self.assignment, student)
        return assess(self.rules, student, self.book.person(student), attempts, history)

    def standings(self) -> list[Standing]:
        """Everyone who is on the roster or has handed in, in natural order."""
        people = {person.id: person for person in self.book.roster()}
        attempts, history = defaultdict(list), defaultdict(list)
        for attempt in self.book.attempts(self.assignment):
            attempts[attempt.student].append(attempt)
        for entry in self.book.history(self.assignment):
            history[entry.student].append(entry)
        everyone = (
            assess(self.rules, student, people.get(student), attempts[student], history[student])
            for student in sorted({*people, *attempts}, key=natural)
        )
        return [standing for standing in everyone if not standing.decisions.of_kind(Kind.DROP)]

    def open_until(self) -> datetime | None:
        """When the last student's time is up, if that is still to come."""
        rules, histories = self.rules, defaultdict(list)
        for entry in self.book.history(self.assignment):
            histories[entry.student].append(entry)
        ends = (
            closing(rules, decisions) or ((due := deadline(rules, decisions)) and due + rules.grace)
            for decisions in map(Decisions, [[], *histories.values()])
        )
        return max((end for end in ends if end and end > datetime.now(UTC)), default=None)

    def max_marks(self) -> dict[str, Fraction]:
        marks = {id: self.course.exercises[id].points for id in self.rules.exercises}
        for id in self.rules.quizzes:
            from grader.quiz import load_quiz

            marks[id] = load_quiz(self.course, id).points
        return marks

    def decide(
        self,
        student: str,
        kind: Kind,
        value: str | None,
        *,
        target: str = "",
        author: str,
        reason: str = "",
        attempt: int | None = None,
        alone: bool = False,
    ) -> Standing:
        """Check and enter a decision as it was typed; a value of None withdraws it."""
        standing = self.standing(student)
        if not standing.attempts and not standing.person:
            raise InputError(
                say(
                    "`{student}` has handed in nothing for `{assignment}` and is on no roster. "
                    "Use the `student` column of grades.csv.",
                    student=student,
                    assignment=self.assignment,
                )
            )
        if kind is Kind.RECEIVED and not standing.counted:
            raise InputError(say("`{student}` has handed in nothing yet.", student=student))
        last = standing.decisions.newest(kind, target)
        if value is None and attempt is None and last:  # another attempt may count by now
            work, answer = self.book.attempt(last.attempt or 0), last.answer
        else:
            work = meant_attempt(self.rules, standing, kind, target, attempt)
            answer = answer_of(work, kind, target)
        most = self._worth(target, work or standing.counted)
        held = standing.decisions.get(kind, target, answer)
        entry = Entry(
            student=student,
            kind=kind,
            target=target,
            value=None if value is None else self._read(kind, value.strip(), most),
            answer=answer,
            attempt=work.id if work else None,
            author=author,
            reason=reason,
            at=datetime.now(UTC),
        )
        copies = self.book.copies(work) if work and entry.is_shared else []
        if (held and held.alone) or (alone and copies):
            entry, copies = replace(entry, alone=True), []
        with self.book.transaction():
            self.book.enter(self.assignment, entry)
            for copy in copies:
                # An override would also hold for a member's other work, if that counts.
                if answer or _files(self.standing(copy.student)) == _files(standing):
                    shared = replace(entry, student=copy.student, attempt=copy.id)
                    self.book.enter(self.assignment, shared)
        return self.standing(student)

    def _worth(self, target: str, work: Attempt | None) -> Fraction:
        marks = self.max_marks()
        targets = {"": total(marks.values()), **marks}
        targets |= {name: test.max_score for name, test in tests_of(work).items()}
        if target not in targets:
            near = [name for name in targets if name.startswith(target.split("/")[0] + "/")]
            raise InputError(
                say(
                    "There is no `{target}` to mark. Choose one of: {targets}.",
                    target=target,
                    targets=", ".join(near or marks),
                )
            )
        return targets[target]

    def _read(self, kind: Kind, text: str, most: Fraction) -> str:
        if kind is Kind.MARK:
            number = text.replace(",", ".")
            is_number = re.fullmatch(r"\d{1,9}(\.\d\d?)?|\.\d\d?", number)
            if is_number and exact(number) <= exact(rounded(most)):
                return str(most if float(number) == rounded(most) else exact(number))
            problem = say(
                "`{text}` is not a mark from 0 to {most} with at most two decimal places.",
                text=text,
                most=rounded(most),
            )
        elif kind in (Kind.EXTENSION, Kind.RECEIVED):
            try:
                moment, due = self.rules.utc(parse_moment(text)), self.rules.due
                if kind is Kind.RECEIVED or not due or moment > due:
                    return moment.isoformat()
                problem = say(
                    "`{text}` is not after the deadline, {due}.",
                    text=text,
                    due=self.rules.show(due),
                )
            except (ValueError, OverflowError):
                problem = say("`{text}` is not a time. Write it as 2030-01-31T23:59.", text=text)
        elif 0 < len(text) <= LONGEST_COMMENT:
            return text
        else:
            problem = say("A comment needs from 1 to {most} characters.", most=LONGEST_COMMENT)
        raise InputError(problem)


def _files(standing: Standing) -> str | None:
    return standing.counted.checksum if standing.counted else None
