import numpy as np

from exercises.exercise12.helpers import sides
from grader.testing import Example


def examples(rng):
    yield Example("lift_points", np.array([[1.0, 2.0]]))
    yield Example("lift_points", np.array([[-3.0, 1.0], [2.0, 2.0], [0.0, -4.0]]))
    labels = np.array([-1, -1, 1, 1])
    for radii in ((3, 4, 5, 6), (3, 4, 5, 15), (0.2, 0.3, 0.4, 0.5)):
        points = np.array([[1.0, 0], [0, 1], [0, -1], [-1, 0]]) * np.reshape(radii, (-1, 1))
        yield Example("separating_plane", points, labels)
    points = np.array([[0.0, 1], [1, 0], [4, 3], [2, 6]])
    yield Example("line_margin", points, labels, np.array([4.0, 3]), -10)
    yield Example("line_margin", points, labels, np.array([2.0, 0]), -5.5)
    yield Example("line_margin", points, labels, np.array([0.0, -3]), 6)


def essence(example, value):
    if example.code.startswith("separating_plane"):
        return sides(value, example.arguments[0])
    return value
