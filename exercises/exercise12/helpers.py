import numpy as np

from exercises.checks import plain


def sides(plane, points):
    """The sign of w·p + b for each lifted point."""
    w, b = plain(plane)
    assert np.shape(w) == (3,), "w needs three weights. w 应有三个权重。"
    assert np.size(b) == 1, "b should be one number. b 应是一个数。"
    x, y = points.T
    return np.sign(w[0] * x + w[1] * y + w[2] * (x * x + y * y) + np.ravel(b)).tolist()
