"""The parameters are right, but every cost is twice too large. The cost divides the sum of squared
errors by 2m, not by m.

zh: 参数是对的，但每个代价都是正确值的两倍。代价是误差平方和除以 2m，而不是 m。
"""

_descend = gradient_descent


def gradient_descent(x, y, rate, steps):
    theta0, theta1, costs = _descend(x, y, rate, steps)
    return theta0, theta1, [2 * cost for cost in costs]
