"""The second parameter is updated with errors that already use the new value of the first. The
gradient belongs to one point: work out both derivatives first, and only then change both.

zh: 更新第二个参数时，误差里已经用上了第一个参数的新值。梯度是在同一个点上求的：
请先算出两个偏导数，再一起更新。
"""


def gradient_step(x, y, theta0, theta1, rate):
    theta0 -= rate * np.mean(theta0 + theta1 * x - y)
    theta1 -= rate * np.mean((theta0 + theta1 * x - y) * x)
    return theta0, theta1
