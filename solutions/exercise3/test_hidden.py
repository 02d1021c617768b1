import math

import numpy as np
import pytest

from exercises.exercise3.helpers import columns, errors_are_residuals, points_of, rows_of


def people(rng, n, ages=None, far=40):
    """Residuals all differ in size and alternate in sign; the largest few stand `far` out."""
    sizes = np.arange(1, n + 1) * 0.75 + rng.integers(0, 32, n) / 64
    sizes[-(n // 10) :] += far
    residuals = rng.permutation(sizes * (-1) ** np.arange(n))
    return columns(rng.permutation(n) + 18 if ages is None else ages, residuals)


def check_kept(student, arguments):
    predictions, ages, net_worths = arguments
    n = len(ages)
    rows = rows_of(student.outlierCleaner(*arguments))
    assert len(rows) in (n * 9 // 10, math.ceil(n * 9 / 10))
    given = np.hstack([ages, net_worths, abs(predictions - net_worths)])
    closest = given[np.argsort(given[:, 2])][: len(rows)]
    assert points_of(rows) == points_of(sorted(closest.tolist()))
    return rows


@pytest.mark.points(3)
def test_both_sides(student, rng):
    """Points far below the line are dropped just like points far above it.

    Rank the points by the size of the residual, whatever its sign.

    zh: 远低于直线的点和远高于直线的点一样会被去掉。

    请按残差的大小排序，不考虑正负号。
    """
    check_kept(student, people(rng, 90))


# Each multiple of ten here has an exact tenth in floating point, unlike 30 * 0.1.
@pytest.mark.points(2)
def test_any_number_of_points(student, rng):
    """A tenth is dropped, however many points there are.

    Work out the count from the length of the input.

    zh: 不论有多少个点，都去掉十分之一。

    个数要根据输入的长度算出来。
    """
    for n in (10, 13, 47, 100):
        check_kept(student, people(rng, n, far=0))


@pytest.mark.points(1)
def test_repeated_ages(student, rng):
    """People of the same age keep their own rows.

    An age does not identify a point, so it cannot serve as a key.

    zh: 年龄相同的人各自保留自己的那一行。

    年龄不能唯一确定一个点，所以不能用它作为键。
    """
    arguments = people(rng, 20, ages=rng.integers(30, 36, 20))
    assert errors_are_residuals(check_kept(student, arguments), arguments)


@pytest.mark.points(1)
def test_errors(student, rng):
    """The points that remain come with their own errors.

    Use the absolute, the squared or the signed residual, of the same kind in every row.

    zh: 保留下来的点都带有各自的误差。

    可以用残差的绝对值、平方或带符号的残差，但各行要一致。
    """
    predictions, ages, net_worths = people(rng, 40)
    arguments = predictions - 270, ages, net_worths - 270  # some people are in debt
    assert errors_are_residuals(rows_of(student.outlierCleaner(*arguments)), arguments)
