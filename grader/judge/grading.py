"""Grades one submission: chooses what to mark, and keeps our faults apart from the student's."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import PurePosixPath

from grader.course import Course, Exercise
from grader.errors import CourseError
from grader.extract.model import Submission
from grader.extract.work import Work
from grader.judge.depth import Depth
from grader.judge.marking import Bench, Marker, needs_of
from grader.judge.unmarked import unmarked
from grader.language import say
from grader.result import ExerciseResult, Note, Result, Status


def grade(
    bench: Bench,
    submission: Submission,
    items: Sequence[str] | None,
    student: str | None,
    depth: Depth,
) -> Result:
    course, work = bench.course, Work(submission)
    marker = Marker(bench, submission, work, depth)

    def mark(id: str) -> ExerciseResult:
        try:
            if id in course.exercises:
                return marker.mark(course.exercises[id])
            from grader.quiz.marking import mark_quiz

            return mark_quiz(course, id, submission, work, student)
        except CourseError as error:
            # Any other fault voids the whole result. A student might provoke it, and a grader
            # error uses no attempt, so it must come with no verdicts.
            return unmarked(course, id, Status.GRADER_ERROR, error.message)

    if items is None:
        answered = [exercise.id for exercise in _answered(course, submission, work)]
        bench.suites.collect(answered)
        marked = list(map(mark, answered))
        quizzes = map(mark, filter(lambda id: _may_answer(submission, id), course.quizzes))
        marked += [quiz for quiz in quizzes if quiz.status is not Status.MISSING]
    else:
        marked = list(map(mark, items))
    files = tuple(document.name for document in submission.documents)
    notes = (
        *submission.notes,
        *(_near_misses(course, submission, work, marked) if items is None else ()),
    )
    if marked or items is not None:
        protections = bench.sandbox.protections
        return Result(files=files, exercises=tuple(marked), notes=notes, protections=protections)
    nothing = say(
        "No exercise of this course was found in {files}. `grade list` shows the names to "
        "define, and `grade start ID` gives you a file to begin with.",
        files=", ".join(files),
    )
    return Result(files=files, notes=notes, unreadable=nothing)


def _near_misses(
    course: Course, submission: Submission, work: Work, marked: list[ExerciseResult]
) -> Iterator[Note]:
    """For exercises that were not found, though others of their assignment were, or none at all."""
    found = {result.id for result in marked}
    if _stems(submission) <= {id.casefold() for id in found}:
        return
    begun = [one.exercises for one in course.assignments.values() if found & set(one.items)]
    for id in dict.fromkeys(chain(*begun)) if found else course.exercises:
        if id not in found:
            notes = work.explain_absence(needs_of(course.exercises[id]))
            yield from (note for note in notes if note.where)


def _stems(submission: Submission) -> set[str]:
    return {PurePosixPath(document.name).stem.casefold() for document in submission.documents}


def _answered(course: Course, submission: Submission, work: Work) -> list[Exercise]:
    """A file named for an exercise answers that one; any other, those that it defines."""
    stems = _stems(submission)
    by_content = not stems <= {id.casefold() for id in course.exercises}
    return [
        exercise
        for exercise in course.exercises.values()
        if exercise.id.casefold() in stems
        or (by_content and exercise.names and work.defines(needs_of(exercise)))
    ]


def _may_answer(submission: Submission, quiz: str) -> bool:
    saved = (answer for document in submission.documents for answer in document.saved_answers)
    return submission.mentions(quiz) or any(quiz in str(answer) for answer in saved)
