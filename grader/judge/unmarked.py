"""The result of an exercise or quiz that could not be marked."""

from contextlib import suppress

from grader.course import Course
from grader.errors import CourseError
from grader.language import Text
from grader.points import ZERO
from grader.result import ExerciseResult, Note, Status


def unmarked(course: Course, id: str, status: Status, cause: Text | None = None) -> ExerciseResult:
    title: Text = id
    points = ZERO
    if exercise := course.exercises.get(id):
        title, points = exercise.title, exercise.points
    else:
        from grader.quiz import load_quiz

        with suppress(CourseError):
            quiz = load_quiz(course, id)
            title, points = quiz.title, quiz.points
    return ExerciseResult(
        id=id,
        title=title,
        status=status,
        max_score=points,
        is_quiz=exercise is None,
        notes=(Note(message=cause),) if cause else (),
    )
