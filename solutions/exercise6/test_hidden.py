import numpy as np
import pytest

from exercises.checks import about, plain


def points(rng, count):
    x = rng.uniform(0, 3, count)
    return x, 1.5 + 2 * x + rng.normal(0, 0.4, count)


def check_step(student, reference, *arguments):
    assert plain(student.gradient_step(*arguments)) == about(reference.gradient_step(*arguments))


def check_descent(student, reference, *arguments):
    expected = [about(part) for part in reference.gradient_descent(*arguments)]
    assert plain(student.gradient_descent(*arguments)) == expected


@pytest.mark.points(2.5)
def test_step(student, reference, rng):
    """A step is right for any points, parameters and rate.

    Average over all the points, and use the old parameters for both updates.

    zh: 对任意的数据、参数和学习率，单步更新都正确。

    要对所有点取平均，并且两个更新都使用旧参数。
    """
    check_step(student, reference, *points(rng, 17), -2.5, 4.25, 0.3)
    check_step(student, reference, *points(rng, 1), 0.75, -1.5, 0.05)


@pytest.mark.points(1)
def test_step_at_the_minimum(student, reference, rng):
    """The best line stays where it is, and any other moves.

    zh: 最优直线保持不动，其他直线都会移动。
    """
    x, y = points(rng, 9)
    slope, intercept = np.polyfit(x, y, 1)
    check_step(student, reference, x, y, intercept, slope, 0.2)
    check_step(student, reference, x, y, intercept + 1, slope, 0.2)


@pytest.mark.points(2)
def test_good_rate(student, reference, rng):
    """At a good rate, the descent closes in on the best line.

    Each step starts where the last one ended. Record the cost after the step.

    zh: 学习率合适时，下降过程会逼近最优直线。

    每一步都从上一步的结果出发，并在更新之后记录代价。
    """
    check_descent(student, reference, *points(rng, 12), 0.2, 300)
    check_descent(student, reference, *points(rng, 5), 0.1, 3)


@pytest.mark.points(1.5)
def test_bad_rates(student, reference, rng):
    """Too small a rate crawls, and too large a rate diverges.

    Take every step at the given rate, whatever happens to the cost.

    zh: 学习率太小则进展缓慢，太大则会发散。

    不论代价如何变化，都要按给定的学习率走完每一步。
    """
    check_descent(student, reference, *points(rng, 8), 0.0001, 25)
    check_descent(student, reference, *points(rng, 8), 2.5, 6)
