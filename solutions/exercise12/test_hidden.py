import numpy as np
import pytest

from exercises.checks import about, plain
from exercises.exercise12.helpers import sides


def rings(rng, inner, outer, count=24):
    """Points whose distances from the origin fill the ranges `inner` and `outer`."""
    radii = np.concatenate([np.linspace(*inner, count), np.linspace(*outer, count)])
    angles = rng.uniform(0, 2 * np.pi, 2 * count)
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    order = rng.permutation(2 * count)
    return points[order], np.repeat([-1, 1], count)[order]


@pytest.mark.points(2)
def test_lift(student, reference, rng):
    """Any points are lifted, and keep their order and their first two columns.

    zh: 任意的点都能升维，顺序和前两列保持不变。
    """
    for count in (2, 11):
        points = rng.normal(0, 3, (count, 2))
        expected = [about(row) for row in reference.lift_points(points)]
        assert plain(student.lift_points(points)) == expected


@pytest.mark.points(2)
def test_plane(student, rng):
    """Rings of any size are separated, even when the gap is narrow.

    The plane must pass between the outermost inner point and the innermost outer one.

    zh: 任意大小的环都能分开，即使间隙很窄。

    平面必须从内环最靠外的点和外环最靠里的点之间穿过。
    """
    for inner, outer in (((0.1, 0.3), (0.4, 0.5)), ((4, 6), (6.5, 20)), ((1, 30), (32, 33))):
        points, labels = rings(rng, inner, outer)
        assert sides(student.separating_plane(points, labels), points) == labels.tolist()


@pytest.mark.points(2)
def test_margin(student, reference, rng):
    """The margin is a distance, so scaling `w` and `b` together does not change it.

    Divide by the length of `w`. The points may have two columns or more.

    zh: 间隔是一个距离，所以同时缩放 `w` 和 `b` 不会改变它。

    请除以 `w` 的长度。点可以有两列，也可以有更多列。
    """
    for columns in (2, 3):
        points, w = rng.normal(0, 4, (9, columns)), rng.normal(0, 2, columns)
        labels = np.where(points @ w + 0.7 > 0, 1, -1)
        expected = about(reference.line_margin(points, labels, w, 0.7))
        assert plain(student.line_margin(points, labels, w, 0.7)) == expected
        assert plain(student.line_margin(points, labels, 8 * w, 8 * 0.7)) == expected


@pytest.mark.points(1)
def test_wrong_side(student, reference, rng):
    """A point on the wrong side makes the margin negative.

    Multiply by the label, rather than taking an absolute value.

    zh: 有点落在错误的一侧时，间隔为负。

    请乘以标签，而不是取绝对值。
    """
    for b in (0.5, -3):
        arguments = (*rings(rng, (1, 2), (3, 4)), np.array([1.5, -2.0]), b)
        assert plain(student.line_margin(*arguments)) == about(reference.line_margin(*arguments))
