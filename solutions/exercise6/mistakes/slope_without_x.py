"""Both parameters get the same update. A change of slope moves a prediction in proportion to its
`x`, so the derivative for `theta1` multiplies each error by its `x`.

zh: 两个参数的更新量一样了。斜率对预测值的影响与 `x` 成正比，
所以对 `theta1` 求偏导时，每个误差都要乘以对应的 `x`。
"""


def gradient_step(x, y, theta0, theta1, rate):
    change = rate * np.mean(theta0 + theta1 * x - y)
    return theta0 - change, theta1 - change
