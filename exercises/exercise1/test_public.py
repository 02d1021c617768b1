import numpy as np
import pytest

from exercises.checks import about, plain


@pytest.mark.points(2)
def test_one_house(student):
    """The price of one house is predicted.

    zh: 能预测一套房子的价格。
    """
    assert plain(student.get_predict(1000, 10, 0.3)) == about(310)
    assert plain(student.get_predict(852, 50, 0.2)) == about(220.4)


def test_several_houses(student):
    """An array of areas gives an array of prices.

    zh: 传入面积数组，得到价格数组。
    """
    assert plain(student.get_predict(np.array([1000, 2000]), 10, 0.3)) == about([310, 610])
    assert plain(student.get_predict(np.array([0, 1, 2]), 5, 2)) == about([5, 7, 9])
