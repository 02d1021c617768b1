"""Fairgrade: auto-graded exercises and quizzes."""
