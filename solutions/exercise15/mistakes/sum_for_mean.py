"""The errors are added up but not averaged, so a larger test set always looks worse. Divide by n.

zh: 误差只求了和，没有取平均，于是测试集越大结果就显得越差。请除以 n。
"""


def mae_of(pred, real):
    return np.sum(np.abs(real - pred))


def mse_of(pred, real):
    return np.sum((real - pred) ** 2)
