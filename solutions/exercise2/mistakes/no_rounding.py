"""The cost is right but not rounded. Pass the final result through `round(..., 2)`.

zh: 代价算对了，但没有舍入。请对最终结果使用 `round(..., 2)`。
"""


def cal_cost(theta0, theta1):
    return sum((theta0 + theta1 * area - price) ** 2 for area, price in data) / (2 * len(data))
