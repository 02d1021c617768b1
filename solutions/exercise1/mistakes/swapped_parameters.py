"""The two parameters have changed places. `theta0` is the intercept and stands alone; `theta1` is
the slope and multiplies `x`. At x = 0 the prediction should be `theta0`.

zh: 两个参数用反了。`theta0` 是截距，单独成一项；`theta1` 是斜率，要乘以 `x`。
x = 0 时，预测值应当等于 `theta0`。
"""


def get_predict(x, theta0, theta1):
    return theta1 + theta0 * x
