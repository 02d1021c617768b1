"""Your function works only for four houses. Take the number of rows from `len(data)` inside the
function, both for the loop and for the divisor.

zh: 你的函数只适用于四套房子。循环次数和除数里的行数，都应在函数内部用 `len(data)` 取得。
"""


def cal_cost(theta0, theta1):
    return round(sum((theta0 + theta1 * area - price) ** 2 for area, price in data) / 8, 2)
