"""Your plane separates the rings, but with the signs reversed. w·p + b should be negative for the
inner ring and positive for the outer one.

zh: 你的平面分开了两个环，但符号反了。w·p + b 对内环应为负，对外环应为正。
"""

_plane = separating_plane


def separating_plane(points, labels):
    w, b = _plane(points, labels)
    return -w, -b
