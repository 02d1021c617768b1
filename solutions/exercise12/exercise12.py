import numpy as np


def lift_points(points):
    return np.column_stack([points, (points**2).sum(axis=1)])


def separating_plane(points, labels):
    heights = lift_points(points)[:, 2]
    between = (heights[labels == -1].max() + heights[labels == 1].min()) / 2
    return np.array([0, 0, 1]), -between


def line_margin(points, labels, w, b):
    return np.min(labels * (points @ w + b)) / np.linalg.norm(w)
