"""The minus sign is missing. A share is at most 1, so its logarithm is never positive; the minus in
front of the sum is what keeps entropy from being negative.

zh: 漏掉了负号。比例不超过 1，它的对数不会是正数；正是求和号前的负号保证了熵不为负。
"""

import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return sum(share * math.log2(share) for share in shares)
