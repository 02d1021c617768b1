"""A list of even length has two middle values, and you take only one of them. Return their mean.

zh: 长度为偶数的列表有两个中间值，而你只取了其中一个。请返回它们的平均数。
"""


def median_of(values):
    return sorted(values)[len(values) // 2]
