"""You add the coordinates and then square, but (x + y)² is not x² + y². Square each one first.

zh: 你先把坐标相加再平方，但 (x + y)² 不等于 x² + y²。请先分别平方。
"""


def lift_points(points):
    return np.column_stack([points, points.sum(axis=1) ** 2])
