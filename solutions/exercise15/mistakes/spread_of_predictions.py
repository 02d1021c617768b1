"""Your denominator uses the predictions. The baseline is how much `real` varies around its own
mean, which is the same for every model. Check the order of the arguments, too.

zh: 你的分母用到了预测值。比较的基准是 `real` 围绕自身均值的波动，它对任何模型都一样。
也请检查一下参数的顺序。
"""


def r2_of(pred, real):
    return 1 - mse_of(pred, real) / np.var(pred)


def explained_variance_of(pred, real):
    return 1 - np.var(real - pred) / np.var(pred)
