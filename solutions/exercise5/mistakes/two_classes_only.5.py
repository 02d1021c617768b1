import math


def entropy(labels):
    share = sum(labels) / len(labels)
    return -sum(p * math.log2(p) for p in (share, 1 - share) if p)
