import pytest

from exercises.checks import about, plain
from exercises.exercise13.helpers import sides_of


@pytest.mark.points(1.5)
def test_gain(student):
    """A clean split gains all the entropy, and a mixed one less.

    zh: 完全分开时获得全部的熵，分得不干净时增益更小。
    """
    assert plain(student.information_gain(["a", "a"], ["b", "b"])) == about(1)
    assert plain(student.information_gain(["a", "a", "b"], ["b"])) == about(0.3112781)


@pytest.mark.points(1.5)
def test_best_split(student):
    """`best_split` finds a split that separates the classes.

    The lists compared are the labels that go left and right.

    zh: `best_split` 能找到把类别分开的划分。

    这里比较的是分到左右两侧的标签。
    """
    rows = [[5, 1], [3, 2], [4, 8], [6, 9]]
    labels = ["a", "a", "b", "b"]
    assert sides_of(student.best_split(rows, labels), rows, labels) == (["a", "a"], ["b", "b"])
    labels = ["b", "a", "a", "b"]
    assert sides_of(student.best_split(rows, labels), rows, labels) == (["a", "a"], ["b", "b"])
