import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -p @ np.log2(p)


def information_gain(left, right):
    after = np.average([entropy(left), entropy(right)], weights=[len(left), len(right)])
    return entropy(np.concatenate([left, right])) - after


def best_split(rows, labels):
    X, y = np.array(rows), np.array(labels)
    candidates = []
    for j in range(X.shape[1]):
        values = np.unique(X[:, j])
        for t in (values[1:] + values[:-1]) / 2:
            candidates.append((information_gain(y[X[:, j] <= t], y[X[:, j] > t]), j, t))
    return np.array(max(candidates)[1:])
