import numpy as np

from exercises.checks import about, plain
from exercises.exercise12.helpers import sides


def test_lift(student):
    """`lift_points` appends x² + y² to each row.

    zh: `lift_points` 在每一行末尾添上 x² + y²。
    """
    assert plain(student.lift_points(np.array([[3.0, 4.0]]))) == [about([3, 4, 25])]
    lifted = student.lift_points(np.array([[1.0, -2.0], [0.0, 0.5]]))
    assert plain(lifted) == [about([1, -2, 5]), about([0, 0.5, 0.25])]


def test_plane(student):
    """`separating_plane` puts each ring on the side of its label.

    The lists compared are the signs of w·p + b and the labels.

    zh: `separating_plane` 让每个环都落在与其标签对应的一侧。

    这里比较的是 w·p + b 的符号和标签。
    """
    labels = [-1, -1, 1, 1, 1, 1]
    rings = np.array([[1.0, 0], [-1, 0], [2, 0], [0, 2], [-2, 0], [0, -2]])
    for points in (rings, 5 * rings):
        assert sides(student.separating_plane(points, np.array(labels)), points) == labels


def test_margin(student):
    """`line_margin` is the distance to the nearest point.

    zh: `line_margin` 是到最近点的距离。
    """
    points, labels = np.array([[0.0, 0.0], [3.0, 4.0]]), np.array([-1, 1])
    assert plain(student.line_margin(points, labels, np.array([3.0, 4.0]), -10)) == about(2)
    assert plain(student.line_margin(points, labels, np.array([0.0, 1.0]), -3)) == about(1)
