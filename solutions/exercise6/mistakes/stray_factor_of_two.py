"""Your step is off by a factor of 2. Differentiating the square gives a 2, which cancels the 2 in
the cost's 2m, so each derivative is a plain mean.

zh: 你的步长差了一个因子 2。平方求导产生的 2 恰好与代价函数分母 2m 中的 2 抵消，
所以两个偏导数都只是普通的平均值。
"""


def gradient_step(x, y, theta0, theta1, rate):
    errors = 2 * (theta0 + theta1 * x - y)
    return theta0 - rate * np.mean(errors), theta1 - rate * np.mean(errors * x)
