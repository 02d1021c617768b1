import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in sorted(set(labels))[:2]]
    return -sum(share * math.log2(share) for share in shares)
