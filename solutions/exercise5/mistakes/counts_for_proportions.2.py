import math
from collections import Counter


def entropy(labels):
    return -sum(count * math.log2(count / len(labels)) for count in Counter(labels).values())
