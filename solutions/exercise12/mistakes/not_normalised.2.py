def line_margin(points, labels, w, b):
    return np.min(labels * (points @ w + b)) / (w @ w)
