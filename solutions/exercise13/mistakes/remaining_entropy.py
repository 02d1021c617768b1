"""This is the entropy that remains after the split. The gain is how much was removed: subtract
what remains from the entropy of all the labels.

zh: 你算的是划分之后剩下的熵。增益是熵减少了多少：请用全部标签的熵减去剩下的熵。
"""


def information_gain(left, right):
    return (len(left) * entropy(left) + len(right) * entropy(right)) / len(left + right)
