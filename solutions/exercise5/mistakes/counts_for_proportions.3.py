import math
from collections import Counter


def entropy(labels):
    return -sum(count / len(labels) * math.log2(count) for count in Counter(labels).values())
