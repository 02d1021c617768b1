import math
from collections import Counter


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return sum(-share * math.log2(share) for share in shares)
