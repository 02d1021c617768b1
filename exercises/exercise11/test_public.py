import numpy as np
import pytest

from exercises.checks import plain

X = np.array([[1.0], [2.0], [3.0], [7.0], [8.0], [9.0]])
Y = np.array(["low", "low", "low", "high", "high", "high"])


@pytest.mark.points(2)
def test_two_groups(student):
    """A point between two like groups joins the nearer one.

    zh: 位于两组相似数据之间的点，归入较近的一组。
    """
    model = student.GaussianBayes()
    model.fit(X, Y)
    assert plain(model.predict(np.array([[2.5], [6.0]]))) == ["low", "high"]
    assert plain(model.predict(np.array([[10.0], [4.0], [0.0]]))) == ["high", "low", "low"]


def test_fit_returns_the_model(student):
    """`fit` returns the model, so that calls can be chained.

    End `fit` with `return self`.

    zh: `fit` 返回模型本身，因此可以链式调用。

    请在 `fit` 的最后写上 `return self`。
    """
    model = student.GaussianBayes().fit(X, np.array([0, 0, 0, 1, 1, 1]))
    assert plain(model.predict(np.array([[8.0], [2.0]]))) == [1, 0]
    assert plain(model.predict(np.array([[3.0]]))) == [0]
