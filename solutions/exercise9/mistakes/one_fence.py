"""You look for outliers on one side only. A value far below Q1 is as much an outlier as one far
above Q3.

zh: 你只在一侧找异常值。远低于 Q1 的值和远高于 Q3 的值一样，都是异常值。
"""


def iqr_outliers(values):
    q1, q3 = quartiles(values)
    return [value for value in values if value > q3 + 1.5 * (q3 - q1)]
