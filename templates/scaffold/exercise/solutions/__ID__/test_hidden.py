# Students see only these tests' docstrings. The tests share the points that public ones leave.
import pytest


def test_any_numbers(student, reference, rng):
    """Negative numbers and fractions count too.

    This second paragraph is advice, shown when the test fails.
    """
    numbers = rng.uniform(-10, 10, size=20).tolist()
    assert student.sum_of_squares(numbers) == pytest.approx(reference.sum_of_squares(numbers))


def test_empty(student):
    """An empty list gives 0."""
    assert student.sum_of_squares([]) == 0
