"""Marking free text, one question at a time."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from msgspec import Struct
from starlette.responses import Response

from grader.classroom.marks.policy import Standing, State
from grader.classroom.marks.register import Register
from grader.classroom.records import Kind, TestScore
from grader.language import say
from grader.quiz import load_quiz
from grader.quiz.loading import load_keys
from grader.result import TestResult
from grader.server.visit import Refusal, Visit, is_number, redirect

PAGE_SIZE = 10


class Essay(Struct, frozen=True):
    standing: Standing
    quiz: str
    test: TestScore

    @property
    def target(self) -> str:
        return f"{self.quiz}/{self.test.id}"

    @property
    def is_alone(self) -> bool:
        held = self.standing.decisions.get(Kind.MARK, self.target, self.test.answer)
        return bool(held and held.alone)

    @property
    def card(self) -> object:
        """Equal for the members of a group whom one mark reaches."""
        work = self.standing.counted
        if not (work and work.origin.team) or self.is_alone:
            return self.target, self.standing.student
        return self.target, work.origin.team, work.checksum, self.test.answer

    @property
    def mark(self) -> Fraction | None:
        return self.standing.decisions.test_mark(self.quiz, self.test)

    @property
    def comment(self) -> str:
        entries = self.standing.decisions.of_kind(Kind.COMMENT)
        return next((entry.value or "" for entry in entries if entry.target == self.target), "")

    def read(self, register: Register) -> TestResult:
        result = self.standing.counted and register.book.result(self.standing.counted.id)
        assert result
        [quiz] = (item for item in result.exercises if item.id == self.quiz)
        return next(test for test in quiz.tests if test.id == self.test.id)


def show(visit: Visit) -> Response:
    register, groups, questions = visit.register(), defaultdict(list), defaultdict(list)
    for standing in register.standings():
        for essay in _essays(standing):
            groups[essay.card].append(essay)
    for essay, *_ in groups.values():
        questions[essay.target].append(essay)
    unmarked = {target: sum(e.mark is None for e in all) for target, all in questions.items()}
    target = visit.query("question")
    if target not in questions:
        target = max(unmarked, key=lambda target: unmarked[target] > 0, default="")
    essays = sorted(questions.get(target, ()), key=lambda essay: essay.mark is not None)
    start = int(visit.query("start")) if is_number(visit.query("start")) else 0
    keys = essays and load_keys(register.course, load_quiz(register.course, essays[0].quiz))
    key = keys.get(essays[0].test.id) if keys else None
    return visit.page(
        "marking",
        register=register,
        unmarked=unmarked,
        target=target,
        essays=[(essay, essay.read(register)) for essay in essays[start : start + PAGE_SIZE]],
        groups=groups,
        rubric=key and key.explanation,
        comments=visit.site.store.comments(target),
        following=start + PAGE_SIZE if essays[start + PAGE_SIZE :] else None,
    )


def mark(visit: Visit) -> Response:
    register, store, target = visit.register(), visit.site.store, visit.query("question")
    comments = {str(comment.id): comment for comment in store.comments(target)}
    points, words = visit.field("mark").strip(), visit.field("comment").strip()
    if reused := comments.get(visit.field("reuse")):
        points, words = reused.mark, reused.words
    with store.transaction():
        if unwanted := comments.get(visit.field("forget")):
            store.forget_comment(unwanted.id)
        elif not visit.field("forget"):
            _enter(visit, register, target, points, words)
            if words and visit.field("keep"):
                store.keep_comment(target, points, words)
    return redirect("marking", register.assignment, question=target)


def _enter(visit: Visit, register: Register, target: str, points: str, words: str) -> None:
    student = visit.field("student")
    essay = next((e for e in _essays(register.standing(student)) if e.target == target), None)
    if not essay or essay.test.answer != visit.field("answer"):
        message = say("This student has since handed in another answer. Go back and reload.")
        raise Refusal(409, message)
    decide = partial(register.decide, student, target=target, author=visit.name)
    if words != essay.comment:  # first, since the mark may make another attempt count
        decide(Kind.COMMENT, words or None, alone=essay.is_alone)
    decide(Kind.MARK, points, attempt=essay.standing.attempts.index(essay.standing.counted) + 1)


def _essays(standing: Standing) -> list[Essay]:
    items = () if standing.state is State.CLOSED else standing.items
    return [Essay(standing, item.id, test) for item in items for test in item.tests if test.answer]
