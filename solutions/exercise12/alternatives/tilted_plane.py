import numpy as np


def lift_points(points):
    return np.c_[points, np.einsum("ij,ij->i", points, points)]


def separating_plane(points, labels):
    w = np.array([1e-4, -1e-4, 2])
    scores = np.sort(lift_points(points) @ w)
    inner = np.count_nonzero(labels < 0)
    return w, -scores[inner - 1 : inner + 1].mean()


def line_margin(points, labels, w, b):
    length = np.sqrt(w.dot(w))
    distances = points.dot(w / length) + b / length
    return float(np.where(labels > 0, distances, -distances).min())
