"""The squared errors are added up but not averaged, so the cost grows with every house, however
good the line. Divide the sum by 2m, where m is the number of rows.

zh: 误差平方只求了和，没有取平均，所以不管直线多好，房子越多代价就越大。请除以 2m，m 是数据的行数。
"""


def cal_cost(theta0, theta1):
    return round(sum((theta0 + theta1 * area - price) ** 2 for area, price in data), 2)
