import numpy as np
import pytest

from exercises.checks import about, plain

X = np.array([1.0, 2.0])
Y = np.array([2.0, 4.0])


@pytest.mark.points(1.5)
def test_step(student):
    """`gradient_step` moves both parameters downhill.

    zh: `gradient_step` 让两个参数都朝下坡方向移动。
    """
    assert plain(student.gradient_step(X, Y, 0, 0, 0.1)) == about([0.3, 0.5])
    assert plain(student.gradient_step(X, Y, 1, 3, 0.2)) == about([0.5, 2.2])


@pytest.mark.points(1.5)
def test_descent(student):
    """`gradient_descent` returns the parameters and the cost after each step.

    zh: `gradient_descent` 返回参数以及每一步之后的代价。
    """
    assert plain(student.gradient_descent(X, Y, 0.1, 1)) == [
        about(0.3),
        about(0.5),
        about([2.1825]),
    ]
    assert plain(student.gradient_descent(X, Y, 0.1, 2)) == [
        about(0.495),
        about(0.83),
        about([2.1825, 0.9649125]),
    ]
