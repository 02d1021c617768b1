"""Your list of costs begins with the starting point, before any step. Take the step first, then
record the cost of the new parameters.

zh: 你的代价列表是从尚未更新的起点开始记录的。应当先走一步，再记录新参数的代价。
"""

_descend = gradient_descent


def gradient_descent(x, y, rate, steps):
    theta0, theta1, costs = _descend(x, y, rate, steps)
    return theta0, theta1, [np.mean(y**2) / 2, *costs[:-1]]
