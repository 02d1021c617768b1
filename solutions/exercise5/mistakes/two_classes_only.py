"""Your function assumes that there are two classes. The sum needs one term for every distinct
label, however many there are and whatever they are called.

zh: 你的函数假定只有两个类别。不论有多少种标签、它们叫什么，每一种都应对应求和中的一项。
"""

import math


def entropy(labels):
    share = labels.count(labels[0]) / len(labels)
    return -sum(p * math.log2(p) for p in (share, 1 - share) if p)
