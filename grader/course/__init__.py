"""A course as its folders describe it. Loading one runs none of its code."""

from grader.course.assignment import Assignment
from grader.course.loading import find_course, load_course
from grader.course.model import Course, Exercise, Limits

__all__ = ["Assignment", "Course", "Exercise", "Limits", "find_course", "load_course"]
