"""You measure the distance to the nearest point without asking which side it should be on. Multiply
by the label, so that a misplaced point counts as negative.

zh: 你只量了到最近点的距离，没有考虑它应该在哪一侧。请乘以标签，让分错的点得到负值。
"""


def line_margin(points, labels, w, b):
    return np.min(abs(points @ w + b)) / np.linalg.norm(w)
