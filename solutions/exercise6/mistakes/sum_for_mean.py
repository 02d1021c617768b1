"""The derivatives are summed over the points but not divided by their number, so more data makes
every step longer. Take the mean.

zh: 偏导数只对各点求了和，没有除以点数，于是数据越多步子越大。请取平均值。
"""


def gradient_step(x, y, theta0, theta1, rate):
    errors = theta0 + theta1 * x - y
    return theta0 - rate * np.sum(errors), theta1 - rate * np.sum(errors * x)
