"""Quizzes. The questions lie in exercises/ID/quiz.toml and their key in solutions/ID/key.toml."""

from grader.quiz.loading import load_quiz
from grader.quiz.model import Kind, Quiz

__all__ = ["Kind", "Quiz", "load_quiz"]
