import numpy as np


def accuracy_of(pred, real):
    return np.mean(np.array(pred) == np.array(real))


def confusion_table(pred, real, classes):
    return np.equal.outer(classes, real).astype(float) @ np.equal.outer(pred, classes)


def f1_of(pred, real, positive):
    said, is_so = np.array(pred) == positive, np.array(real) == positive
    return 2 * (said & is_so).sum() / max(said.sum() + is_so.sum(), 1)
