"""You divide by 2n, as the cost of gradient descent does. The MSE is a plain mean: divide by n.

zh: 你像梯度下降的代价函数那样除以了 2n。MSE 只是普通的平均值，请除以 n。
"""


def mse_of(pred, real):
    return np.mean((real - pred) ** 2) / 2
