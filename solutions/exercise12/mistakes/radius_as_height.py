"""Your plane seems to be placed at a radius between the rings. The lifted points are at the height
of the radius squared, so the plane's height must be on that scale too.

zh: 你似乎把平面放在了两环之间某个半径的高度上。升维后各点的高度是半径的平方，
所以平面的高度也要按平方来算。
"""

_plane = separating_plane


def separating_plane(points, labels):
    w, b = _plane(points, labels)
    return w, -np.sqrt(-b)
