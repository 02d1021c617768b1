import pytest

from exercises.checks import HOUSES
from exercises.exercise2.helpers import cost_over


@pytest.mark.points(2)
def test_four_houses(student):
    """The costs of two lines over the four houses are right.

    zh: 两条直线在这四套房子上的代价都正确。
    """
    assert cost_over(student, HOUSES, 10, 0.3) == pytest.approx(13215.26, abs=0.005)
    assert cost_over(student, HOUSES, 0, 0.2) == pytest.approx(535.38, abs=0.011)


def test_other_houses(student):
    """The cost follows `data` when it changes.

    Here `data` holds the rows (1, 3), (2, 5) and (3, 8).

    zh: `data` 改变后，代价也随之改变。

    这里 `data` 的各行是 (1, 3)、(2, 5) 和 (3, 8)。
    """
    houses = [(1, 3), (2, 5), (3, 8)]
    assert cost_over(student, houses, 1, 2) == pytest.approx(0.17)
    assert cost_over(student, houses, 0, 1) == pytest.approx(6.33)
