"""You add up absolute errors, but this cost squares them. Squaring makes one large miss cost more
than several small ones, and gives a smooth curve to descend.

zh: 你累加的是误差的绝对值，而这个代价函数要用误差的平方。平方让一次大偏差比几次小偏差代价更高，
也让代价曲线变得光滑，便于求导。
"""


def cal_cost(theta0, theta1):
    total = sum(abs(theta0 + theta1 * area - price) for area, price in data)
    return round(total / (2 * len(data)), 2)
