"""Your training error is measured on all of `train`, including items that the model has not seen.
Measure it on the same `train[:size]` that the model was fitted to.

zh: 你的训练误差是在整个 `train` 上度量的，其中包含模型没见过的数据。
请在拟合时所用的 `train[:size]` 上度量。
"""


def learning_errors(fit, error, train, test, sizes):
    models = [fit(train[:size]) for size in sizes]
    return [error(model, train) for model in models], [error(model, test) for model in models]
