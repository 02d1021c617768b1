def line_margin(points, labels, w, b):
    return np.min(points @ w + b) / np.linalg.norm(w)
