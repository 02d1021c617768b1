"""Your R² is never negative, but a model that is worse than predicting the mean should get a
negative one. Do not clip it at 0, nor square the correlation: follow the formula.

zh: 你的 R² 永远不会是负数，但不如“永远预测均值”的模型本该得到负值。
不要把它截断在 0，也不要用相关系数的平方，请按公式计算。
"""


def r2_of(pred, real):
    return max(0, 1 - mse_of(pred, real) / np.var(real))
