"""Errors above and below cancel in your MAE. Take the absolute value of each error before the mean,
not after it.

zh: 在你的 MAE 中，偏高和偏低的误差互相抵消了。请先对每个误差取绝对值，再求平均。
"""


def mae_of(pred, real):
    return np.mean(real - pred)
