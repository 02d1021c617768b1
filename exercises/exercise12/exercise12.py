def lift_points(points):
    """Turn an (n, 2) array of rows (x, y) into an (n, 3) array of rows (x, y, x² + y²).

    把各行为 (x, y) 的 (n, 2) 数组变成各行为 (x, y, x² + y²) 的 (n, 3) 数组。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def separating_plane(points, labels):
    """Return (w, b) such that w·p + b has the sign of the label for every lifted point p.

    points is (n, 2). Those labelled -1 are all nearer to the origin than those labelled +1.

    返回 (w, b)，使每个升维后的点 p 都满足 w·p + b 与其标签同号。
    points 的形状为 (n, 2)，标签为 -1 的点都比标签为 +1 的点离原点更近。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def line_margin(points, labels, w, b):
    """Return the smallest label * (w·p + b) over the points p, divided by the length of w.

    返回所有点 p 中 label * (w·p + b) 的最小值，再除以 w 的长度。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
