"""Python reads `total / 2 * m` from left to right: it halves the total, then multiplies by m. Put
the whole divisor in brackets.

zh: Python 从左到右计算 `total / 2 * m`：先除以 2，再乘以 m。请给整个除数加上括号。
"""


def cal_cost(theta0, theta1):
    total = sum((theta0 + theta1 * area - price) ** 2 for area, price in data)
    return round(total / 2 * len(data), 2)
