"""You choose the split with the lowest gain. The best split leaves the least entropy, which means
that it has the highest gain.

zh: 你选的是增益最小的划分。最好的划分留下的熵最少，也就是增益最大。
"""


def best_split(rows, labels):
    gains = split_gains(rows, labels)
    return min(gains, key=gains.get)
