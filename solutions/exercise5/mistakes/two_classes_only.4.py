import math


def entropy(labels):
    share = labels.count(1) / len(labels)
    return -sum(p * math.log2(p) for p in (share, 1 - share) if p)
