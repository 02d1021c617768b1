import numpy as np

from grader.testing import Example


def example(groups, points):
    X = np.array([[float(value)] for values in groups.values() for value in values])
    y = np.array([label for label, values in groups.items() for _ in values])
    T = np.array([[float(point)] for point in points])
    return Example("GaussianBayes().fit(X, y).predict(T)", X=X, y=y, T=T)


def examples(rng):
    # No point is a close call, whether a variance is divided by n or by n - 1.
    yield example({3: [0, 2], 5: [6, 8]}, [1, 7])
    yield example({0: [-1, 1] * 2, 1: [-8, 8] * 2}, [1, 1.85, 2.6, 6])
    yield example({0: [-1, 1] * 8, 1: [1, 3] * 2}, [0, 1.3, 3])
    yield example({0: [0, 2], 1: [200, 202]}, [60, 140])
    yield Example(
        "GaussianBayes().fit(X, y) is None",
        X=np.array([[0.0], [2.0], [6.0], [8.0]]),
        y=np.array([3, 3, 5, 5]),
    )
