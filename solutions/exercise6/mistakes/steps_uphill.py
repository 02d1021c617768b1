"""Your step goes uphill. The gradient points the way in which the cost grows, so subtract it, with
each error taken as the prediction minus `y`.

zh: 你的更新是在上坡。梯度指向代价增大的方向，所以要减去它；其中误差是预测值减去 `y`。
"""


def gradient_step(x, y, theta0, theta1, rate):
    errors = theta0 + theta1 * x - y
    return theta0 + rate * np.mean(errors), theta1 + rate * np.mean(errors * x)
