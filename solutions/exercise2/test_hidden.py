import numpy as np
import pytest

from exercises.checks import HOUSES
from exercises.exercise2.helpers import cost_over

HALF_A_CENT = 0.005001


def exact_cost(houses, theta0, theta1):
    areas, prices = np.transpose(houses)
    return float(np.mean((theta0 + theta1 * areas - prices) ** 2) / 2)


def check(student, houses, theta0, theta1):
    """Rounding has a test of its own, so that forgetting it is not charged here again."""
    cost = cost_over(student, houses, theta0, theta1)
    assert cost == pytest.approx(exact_cost(houses, theta0, theta1), abs=HALF_A_CENT)
    return cost


def some_houses(rng, count):
    return np.column_stack([rng.uniform(400, 3000, count), rng.uniform(90, 700, count)]).round(1)


@pytest.mark.points(2)
def test_other_lines(student):
    """Lines above, below and among the houses get the right cost.

    Errors of opposite sign must not cancel.

    zh: 直线在数据点上方、下方或中间时，代价都正确。

    正负误差不能互相抵消。
    """
    check(student, HOUSES, 150, 0.27)
    check(student, HOUSES, -35.5, -0.04)
    check(student, HOUSES, -42, 0.23)


@pytest.mark.points(3)
def test_any_number_of_houses(student, rng):
    """Any number of houses works.

    Take both the rows and their number from `data`, inside the function.

    zh: 房子数量任意时都能算对。

    各行数据和行数都要在函数内部从 `data` 读取。
    """
    for count in (1, 2, 23):
        check(student, some_houses(rng, count), 21.5, 0.19)


@pytest.mark.points(1)
def test_perfect_fit(student):
    """Only a line through every point costs nothing.

    zh: 只有经过所有点的直线，代价才为零。
    """
    houses = [(10, 9), (20, 14), (20, 14), (40, 24), (70, 39)]
    check(student, houses, 4, 0.5)
    check(student, houses, 7, 0.5)


@pytest.mark.points(1)
def test_rounding(student, rng):
    """The cost is rounded to two decimal places.

    Round once, after dividing.

    zh: 代价保留两位小数。

    只在除完之后舍入一次。
    """
    for count in (4, 7):
        cost = check(student, some_houses(rng, count), 3.21, 0.1234)
        assert cost == pytest.approx(round(cost, 2), abs=1e-7)
