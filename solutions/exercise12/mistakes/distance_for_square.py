"""Your new feature is the distance from the origin. The exercise asks for its square, x² + y², so
leave out the square root.

zh: 你的新特征是到原点的距离。题目要的是距离的平方 x² + y²，所以不要开平方。
"""


def lift_points(points):
    return np.column_stack([points, np.linalg.norm(points, axis=1)])
