from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.points import exact, rounded, total


@given(st.lists(st.fractions()))
def test_a_total_is_the_exact_sum(points):
    assert total(points) == sum(points)


@pytest.mark.parametrize(
    ("points", "shown"),
    [(exact(0.1) + exact(0.2), "0.3"), (exact(2.675), "2.68"), (Fraction(2999, 300), "10")],
)
def test_points_are_rounded_once_with_halves_up(points, shown):
    assert str(rounded(points)) == shown
