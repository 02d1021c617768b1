"""The errors are added without being squared first, so misses above and below the line cancel and
a poor line can look perfect. Square each error, then add.

zh: 误差没有先平方就相加了，偏高和偏低会互相抵消，很差的直线也可能显得完美。请先逐个平方，再求和。
"""


def cal_cost(theta0, theta1):
    total = sum(theta0 + theta1 * area - price for area, price in data)
    return round(total / (2 * len(data)), 2)
