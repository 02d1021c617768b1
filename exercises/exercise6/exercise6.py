def gradient_step(x, y, theta0, theta1, rate):
    """Return (theta0, theta1) after one step of batch gradient descent on the arrays x and y.

    With errors = theta0 + theta1 * x - y, theta0 falls by rate times the mean of errors, and
    theta1 by rate times the mean of errors * x. Both use the errors from before the step.

    在数组 x、y 上做一步批量梯度下降，返回新的 (theta0, theta1)。两个参数要同时更新。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def gradient_descent(x, y, rate, steps):
    """Take that many steps from (0, 0), and return (theta0, theta1, costs).

    costs lists half the mean squared error after each step.

    从 (0, 0) 出发走 steps 步，返回 (theta0, theta1, costs)。
    costs 依次记录每一步之后的代价，即均方误差的一半。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
