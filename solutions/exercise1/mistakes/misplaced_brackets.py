"""The intercept is being multiplied too. Multiply `x` by `theta1` first, and add `theta0` last.

zh: 截距也被乘进去了。应当先用 `theta1` 乘以 `x`，最后再加上 `theta0`。
"""


def get_predict(x, theta0, theta1):
    return (theta0 + theta1) * x
