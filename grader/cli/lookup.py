"""Finding the exercise that a student names on the command line."""

from difflib import get_close_matches

from grader.course import Course, Exercise
from grader.errors import InputError
from grader.language import say


def find_exercise(course: Course, name: str) -> Exercise:
    """The exercise with this id or stub name, in any letter case."""
    by_lower_case = {known.lower(): exercise for known, exercise in course.exercises.items()}
    wanted = name.lower().removesuffix(".py")
    if exercise := course.exercises.get(name) or by_lower_case.get(wanted):
        return exercise
    if name in course.quizzes:
        raise InputError(say("`{id}` is a quiz. To take it, run: grade quiz {id}", id=name))
    known = [*course.exercises, *course.quizzes, *course.assignments]
    problem = say("This course has no exercise `{name}`. See `grade list`.", name=name)
    if close := get_close_matches(wanted, known, n=1):
        problem = say("{problem} Did you mean `{id}`?", problem=problem, id=close[0])
    raise InputError(problem)
