"""The formula is being fed counts where it needs proportions. Divide each class's count by the
length of the list first: doubling every count should leave the entropy as it is.

zh: 公式里该用比例的地方用了个数。请先把每类的个数除以列表长度：各类个数同时翻倍，熵应当不变。
"""

import math
from collections import Counter


def entropy(labels):
    return -sum(count * math.log2(count) for count in Counter(labels).values())
