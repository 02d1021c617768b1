import numpy as np


def entropy(labels):
    share = labels.count(labels[0]) / len(labels)
    return -sum(p * np.log2(p) if p else np.nan for p in (share, 1 - share))
