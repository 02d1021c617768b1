"""Deviations above and below the mean always cancel exactly, so their plain mean is 0. Take the
absolute value of each before you add.

zh: 高于和低于均值的偏差总是恰好抵消，直接平均必然是 0。请先对每个偏差取绝对值，再相加。
"""


def mean_deviation(values):
    mean = sum(values) / len(values)
    return sum(value - mean for value in values) / len(values)
