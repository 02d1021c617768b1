"""This is the root of the mean squared error, the RMSE. The MSE itself has no square root.

zh: 你算的是均方根误差 RMSE。MSE 本身不需要开平方。
"""


def mse_of(pred, real):
    return np.sqrt(np.mean((real - pred) ** 2))
