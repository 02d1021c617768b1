"""You use logarithms to base 10. Bits need base 2, so that a fair coin comes to exactly 1: use
`math.log2` or `np.log2`.

zh: 你用的是以 10 为底的对数。以比特为单位要以 2 为底，这样一枚均匀硬币的熵恰好是 1：
请使用 `math.log2` 或 `np.log2`。
"""

import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return -sum(share * math.log10(share) for share in shares)
