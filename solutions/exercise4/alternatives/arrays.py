import numpy as np


def confusion_counts(pred, real):
    pred, real = np.array(pred, dtype=bool), np.array(real, dtype=bool)
    return np.array([(pred & real).sum(), (pred & ~real).sum(), (~pred & real).sum()])


def precision(pred, real):
    return np.dot(pred, real) / max(np.sum(pred), 1)


def recall(pred, real):
    return precision(real, pred)
