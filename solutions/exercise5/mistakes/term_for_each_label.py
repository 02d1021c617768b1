"""Your sum has a term for every element of the list, so a class is counted once for each time that
it occurs. Loop over the distinct labels instead.

zh: 你对列表里的每个元素都加了一项，所以一个类别出现几次就被算了几次。应当只遍历不同的标签。
"""

import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in labels]
    return -sum(share * math.log2(share) for share in shares)
