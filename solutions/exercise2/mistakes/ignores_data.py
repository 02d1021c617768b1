"""Your function always uses the original four houses, even after `data` changes. A copy that is
typed in, made outside the function or given as a default argument goes stale: read `data` itself
on every call.

zh: 即使 `data` 变了，你的函数用的仍是最初的四套房子。直接写在代码里的数据、在函数外取出的副本、
参数的默认值，都不会跟着更新：每次调用都要读取 `data` 本身。
"""


def cal_cost(theta0, theta1):
    houses = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]
    return round(sum((theta0 + theta1 * area - price) ** 2 for area, price in houses) / 8, 2)
