import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    shares += [0] * (2 - len(shares))
    return -sum(share * math.log2(share) for share in shares)
