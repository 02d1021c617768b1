"""The intercept is missing, so your line always passes through the origin. Adding `theta0` lets
it move up and down.

zh: 漏掉了截距，所以你的直线总是经过原点。加上 `theta0`，直线才能上下平移。
"""


def get_predict(x, theta0, theta1):
    return theta1 * x
