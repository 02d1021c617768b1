"""Every point lies on the positive side of your plane. A level plane at height t is z − t = 0, so
`b` is minus that height.

zh: 所有点都落在你的平面的正侧。高度为 t 的水平面是 z − t = 0，所以 `b` 应是这个高度的相反数。
"""

_plane = separating_plane


def separating_plane(points, labels):
    w, b = _plane(points, labels)
    return w, -b
