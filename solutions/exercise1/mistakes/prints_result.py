"""The prediction is printed but not returned. `print` only shows a value on the screen; the code
that called your function receives `None`. Use `return`.

zh: 预测值只是被打印出来，并没有返回。`print` 只把值显示在屏幕上，调用者得到的是 `None`。
请改用 `return`。
"""


def get_predict(x, theta0, theta1):
    print(theta0 + theta1 * x)
