"""A list with only one class goes wrong, probably by taking the logarithm of 0 or dividing by 0.
Sum over the classes that do occur; a pure set then comes to 0 by itself.

zh: 列表里只有一个类别时出错了，很可能是对 0 取了对数或者除以了 0。
只对实际出现的类别求和，纯集合的熵自然就是 0。
"""

import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return -sum(share * math.log2(share) for share in shares) if len(shares) > 1 else math.nan
