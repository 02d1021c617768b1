import math


def lift_points(points):
    return [(x, y, x * x + y * y) for x, y in points]


def separating_plane(points, labels):
    inner = max(math.hypot(*p) for p, label in zip(points, labels) if label < 0)
    outer = min(math.hypot(*p) for p, label in zip(points, labels) if label > 0)
    return [(0, 0, 1 / (inner * outer)), -1]


def line_margin(points, labels, w, b):
    heights = (sum(wj * pj for wj, pj in zip(w, p)) + b for p in points)
    return min(label * height / math.hypot(*w) for label, height in zip(labels, heights))
