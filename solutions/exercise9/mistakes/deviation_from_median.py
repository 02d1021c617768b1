"""You measure distances from the median. This exercise measures them from the mean.

zh: 你算的是到中位数的距离。本题要求的是到均值的距离。
"""


def mean_deviation(values):
    centre = statistics.median(values)
    return sum(abs(value - centre) for value in values) / len(values)
