# pred and real are 1-D numpy arrays. Write these without scikit-learn.
# pred 和 real 是一维 numpy 数组。请不要使用 scikit-learn。


def mae_of(pred, real):
    """Return the mean absolute error.

    返回平均绝对误差。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def mse_of(pred, real):
    """Return the mean squared error.

    返回均方误差。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def r2_of(pred, real):
    """Return R²: 1 - (sum of squared errors) / (sum of squared deviations of real from its mean).

    返回 R²：1 - 误差平方和 / real 与其均值之差的平方和。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def explained_variance_of(pred, real):
    """Return 1 - (variance of the errors) / (variance of real).

    返回可解释方差：1 - 误差的方差 / real 的方差。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
