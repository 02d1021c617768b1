import numpy as np


def confusion_counts(pred, real):
    pred, real = np.array(pred) == 1, np.array(real) == 1
    return int(np.sum(pred & real)), int(np.sum(pred & ~real)), int(np.sum(~pred & real))


def precision(pred, real):
    tp, fp, _ = confusion_counts(pred, real)
    return tp / max(tp + fp, 1)


def recall(pred, real):
    tp, _, fn = confusion_counts(pred, real)
    return tp / max(tp + fn, 1)


def entropy(labels):
    shares = np.array([labels.count(label) for label in set(labels)]) / len(labels)
    return float(-np.sum(shares * np.log2(shares)))
