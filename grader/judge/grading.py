"""Grades one submission: chooses what to mark, and keeps our faults apart from the student's."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.course import Course, Exercise
from grader.errors import CourseError
from grader.extract.model import Submission
from grader.extract.work import Work
from grader.judge.depth import Depth
from grader.judge.marking import Bench, Marker, needs_of
from grader.judge.unmarked import unmarked
from grader.language import say
from grader.result import ExerciseResult, Result, Status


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
            return unmarked(course, id, Status.GRADER_ERROR, error.message)

    if items is None:
        marked = [mark(exercise.id) for exercise in _answered(course, submission, work)]
        quizzes = map(mark, filter(lambda id: _may_answer(submission, id), course.quizzes))
        marked += [quiz for quiz in quizzes if quiz.status is not Status.MISSING]
    else:
        marked = list(map(mark, items))
    files = tuple(document.name for document in submission.documents)
    if marked or items is not None:
        protections = bench.sandbox.protections
        return Result(
            files=files, exercises=tuple(marked), notes=submission.notes, protections=protections
        )
    near_misses = [
        note
        for exercise in course.exercises.values()
        for note in work.explain_absence(needs_of(exercise))
        if note.where
    ]
    return Result(
        files=files,
        notes=(*submission.notes, *near_misses),
        unreadable=say(
            "No exercise of this course was found in {files}. `grade list` shows the names to "
            "define, and `grade start ID` gives you a file to begin with.",
            files=", ".join(files),
        ),
    )


def _answered(course: Course, submission: Submission, work: Work) -> list[Exercise]:
    """A file named for an exercise answers that one; any other, those that it defines."""
    stems = {PurePosixPath(document.name).stem.casefold() for document in submission.documents}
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
