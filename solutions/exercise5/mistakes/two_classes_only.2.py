import math
from collections import Counter


def entropy(labels):
    first, second = (count / len(labels) for count in Counter(labels).values())
    return -first * math.log2(first) - second * math.log2(second)
