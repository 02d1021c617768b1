"""w·p + b grows with `w`, though the line stays where it is. Divide by the length of `w`, the
square root of its sum of squares, to get a distance.

zh: 即使直线不动，w·p + b 也会随 `w` 一起变大。除以 `w` 的长度（各分量平方和的平方根）才是距离。
"""


def line_margin(points, labels, w, b):
    return np.min(labels * (points @ w + b))
