import numpy as np
import pytest

from exercises.checks import about, plain

REAL = np.array([1.0, 2.0, 3.0, 6.0])
PRED = np.array([2.0, 2.0, 4.0, 8.0])
THE_MEAN = np.full(4, 3.0)


@pytest.mark.points(0.5)
def test_mae(student):
    """`mae_of` is the mean size of the errors.

    zh: `mae_of` 是误差绝对值的平均数。
    """
    assert plain(student.mae_of(PRED, REAL)) == about(1)
    assert plain(student.mae_of(THE_MEAN, REAL)) == about(1.5)


@pytest.mark.points(0.5)
def test_mse(student):
    """`mse_of` is the mean square of the errors.

    zh: `mse_of` 是误差平方的平均数。
    """
    assert plain(student.mse_of(PRED, REAL)) == about(1.5)
    assert plain(student.mse_of(THE_MEAN, REAL)) == about(3.5)


def test_r2(student):
    """`r2_of` is 0 for a model that always predicts the mean, and higher for a better one.

    zh: 永远预测均值的模型 `r2_of` 为 0，更好的模型得分更高。
    """
    assert plain(student.r2_of(PRED, REAL)) == about(4 / 7)
    assert plain(student.r2_of(THE_MEAN, REAL)) == about(0)


def test_explained_variance(student):
    """`explained_variance_of` forgives an error that is the same everywhere.

    zh: `explained_variance_of` 不计较处处相同的偏差。
    """
    assert plain(student.explained_variance_of(PRED, REAL)) == about(6 / 7)
    assert plain(student.explained_variance_of(REAL + 5, REAL)) == about(1)
