"""The fraction is cut off. `//` rounds down, as `/` did for integers in Python 2; use `/`.

zh: 小数部分被截掉了。`//` 会向下取整（Python 2 中整数之间的 `/` 也是如此）；请使用 `/`。
"""


def mean_of(values):
    return sum(values) // len(values)
