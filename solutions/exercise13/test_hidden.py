import pytest

from exercises.checks import about, plain
from exercises.exercise13.helpers import sides_of


def check_gain(student, reference, left, right):
    expected = reference.information_gain(list(left), list(right))
    assert plain(student.information_gain(list(left), list(right))) == about(expected)


def check_split(student, reference, rows, labels):
    """Any split is right that gains as much as the best one."""
    best = sides_of(reference.best_split(rows, labels), rows, labels)
    chosen = sides_of(student.best_split(rows, labels), rows, labels)
    assert reference.information_gain(*chosen) == about(reference.information_gain(*best))


@pytest.mark.points(2)
def test_unequal_sides(student, reference):
    """Each side counts in proportion to its size.

    zh: 每一侧的权重与其大小成正比。
    """
    check_gain(student, reference, "xxyxxxyxx", "yyx")
    check_gain(student, reference, [2, 0], [1, 1, 2, 0, 1, 2, 1])


@pytest.mark.points(1.5)
def test_useless_split(student, reference):
    """Sides as mixed as their parent gain nothing, and any others gain something.

    zh: 两侧与父节点同样混杂时增益为零，否则增益为正。
    """
    check_gain(student, reference, "xyy", "yxyyxy")
    check_gain(student, reference, "x", "xxx")
    check_gain(student, reference, "xyy", "yxyxxz")


@pytest.mark.points(2)
def test_noisy_labels(student, reference, rng):
    """The best split is found when none is perfect.

    Try every feature, and every threshold that divides its values.

    zh: 没有完美的划分时，也能找到最好的那个。

    请尝试每个特征，以及每个能把它的取值分开的阈值。
    """
    for feature in (2, 0, 1):
        rows = rng.uniform(-1, 1, (12, 3)).round(2).tolist()
        labels = [int(row[feature] > 0.2) for row in rows]
        labels[0], labels[1] = 1 - labels[0], 2
        check_split(student, reference, rows, labels)


@pytest.mark.points(1.5)
def test_repeated_values(student, reference):
    """Repeated values, constant features and splits at either end work.

    Equal values always go to the same side, and a value equal to the threshold goes left.

    zh: 取值重复、特征恒定或在两端划分时，都能算对。

    相等的值总是分到同一侧，等于阈值的值分到左侧。
    """
    check_split(student, reference, [[7, v] for v in (3, 1, 3, 2, 5)], list("qpqqq"))
    check_split(student, reference, [[v] for v in (-4, -9, -2, -6)], list("ppqp"))
    rows = [[1, 4], [1, 4], [1, 6], [1, 6], [1, 6], [2, 4]]
    check_split(student, reference, rows, list("ppqqqq"))
