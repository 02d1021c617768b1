"""You use the natural logarithm, which measures entropy in nats. Bits need base 2, so that a fair
coin comes to exactly 1: use `math.log2` or `np.log2`.

zh: 你用的是自然对数，得到的熵以奈特为单位。以比特为单位要用以 2 为底的对数，
这样一枚均匀硬币的熵恰好是 1：请使用 `math.log2` 或 `np.log2`。
"""

import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return -sum(share * math.log(share) for share in shares)
