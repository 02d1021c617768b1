"""Marking a submission's answers to one quiz."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from grader.course import Course
from grader.errors import InputError
from grader.extract.model import Submission
from grader.extract.work import Work
from grader.language import LANGUAGES, Text, localize, say
from grader.points import ZERO, total
from grader.quiz.answers import describe, read_answer
from grader.quiz.identity import identity_notes
from grader.quiz.loading import load_keys, load_quiz
from grader.quiz.model import PICTURE, Key, Kind, Quiz
from grader.quiz.paper import feedback
from grader.quiz.saving import Given, find_answers
from grader.quiz.variants import View, drawn, plain_id, view_of
from grader.result import Evidence, ExerciseResult, Note, Status, TestResult

MAX_NOTES = 20


def mark_quiz(
    course: Course, id: str, submission: Submission, work: Work, student: str | None
) -> ExerciseResult:
    quiz = load_quiz(course, id)
    answers, notes = find_answers(id, submission, work)
    result = ExerciseResult(
        id=id, title=quiz.title, status=Status.MISSING, max_score=quiz.points, is_quiz=True
    )
    if not answers:
        status = Status.FAILED if notes else Status.MISSING
        return replace(result, status=status, notes=tuple(notes[:MAX_NOTES]))
    keys = load_keys(course, quiz)
    # Code that names nobody may answer the widgets' variant, the student's own or the unnamed one.
    ids = [given.student for given in answers.values()]
    likely = [*[claimed for claimed in ids if claimed][-1:], plain_id(student or ""), ""]
    readings = []
    for default in dict.fromkeys(likely if None in ids else [""]):
        named = {
            question: replace(given, student=default) if given.student is None else given
            for question, given in answers.items()
        }
        readings.append(_mark(result, quiz, keys, named))
    best = max(readings, key=lambda reading: reading.score)
    counts = quiz.graded or student is not None  # practising alone needs no id
    notes = [*identity_notes(best.drawn_for if counts else (), student), *notes, *best.notes]
    return replace(best, notes=tuple(notes[:MAX_NOTES]))


def _mark(
    blank: ExerciseResult, quiz: Quiz, keys: dict[str, Key] | None, answers: dict[str, Given]
) -> ExerciseResult:
    views = {view.id: view for view in _views(quiz, answers)}
    marks = [_test(quiz, view, keys, answers.get(view.id)) for view in views.values()]
    tests = tuple(test for test in marks if test)
    ids = {given.student or "" for question, given in answers.items() if question in views}
    notes = tuple(
        Note(
            message=say("`{id}` is not one of your questions in this quiz.", id=question[:80]),
            where=given.where,
        )
        for question, given in answers.items()
        if question not in views
    )
    return replace(
        blank,
        status=Status.PASSED if all(t.passed or t.pending for t in tests) else Status.FAILED,
        unchecked=quiz.points - total(test.max_score for test in tests),
        tests=tests,
        notes=notes,
        drawn_for=tuple(sorted(ids)) if quiz.is_personal else (),
    )


def _views(quiz: Quiz, answers: dict[str, Given]) -> Iterator[View]:
    """Each question as the student saw it, even if they changed their id along the way."""
    ids = {question: given.student or "" for question, given in answers.items()}
    [(usual, _)] = Counter(ids.values()).most_common(1)
    for group, count in quiz.groups:
        own = drawn(quiz, usual, group, count)
        answered = [q for q in group if q.id in ids and q in drawn(quiz, ids[q.id], group, count)]
        answered.sort(key=lambda question: question not in own)
        for question in [*answered, *(q for q in own if q not in answered)][:count]:
            yield view_of(quiz, question, ids.get(question.id, usual))


def _test(
    quiz: Quiz, view: View, keys: dict[str, Key] | None, given: Given | None
) -> TestResult | None:
    """None if the answer is well formed and its key is elsewhere."""

    def test(credit: Fraction = ZERO, **details: object) -> TestResult:
        bare = TestResult(
            id=view.id,
            title=_title(view.prompt),
            score=view.points * credit,
            max_score=view.points,
            passed=credit == 1,
        )
        return replace(bare, **details)

    if given is None:
        return test(evidence=Evidence(remark=say("Not answered.")))
    try:
        answer = read_answer(view, given.value)
    except InputError as error:
        return test(evidence=Evidence(remark=error.message))
    evidence = Evidence(actual=describe(view, answer))
    if view.kind is Kind.ESSAY:
        return test(evidence=evidence, pending=True)
    if keys is None:
        return None
    verdict = feedback(view, keys[view.id], answer)
    if quiz.graded:
        return test(verdict.credit or ZERO, hidden=True)
    if verdict.credit == 1:
        return test(verdict.credit)
    remarks = verdict.remarks or view.hints[:1]
    if view.options:  # the author's Markdown, which evidence would show unrendered
        chosen = say("Your answer: {text}", text=describe(view, answer))
        return test(verdict.credit or ZERO, advice=_paragraphs((chosen, *remarks)))
    return test(verdict.credit or ZERO, evidence=evidence, advice=_paragraphs(remarks))


def _title(prompt: Text) -> Text:
    """The prompt on one line, without its pictures."""
    return {
        language: re.sub(r"\s+", " ", PICTURE.sub("", localize(prompt, language))).strip()
        for language in LANGUAGES
    }


def _paragraphs(texts: tuple[Text, ...]) -> Text | None:
    if not texts:
        return None
    return {code: "\n\n".join(localize(text, code) for text in texts) for code in LANGUAGES}
