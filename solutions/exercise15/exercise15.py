import numpy as np


def mae_of(pred, real):
    return np.mean(np.abs(real - pred))


def mse_of(pred, real):
    return np.mean((real - pred) ** 2)


def r2_of(pred, real):
    return 1 - np.mean((real - pred) ** 2) / np.var(real)


def explained_variance_of(pred, real):
    return 1 - np.var(real - pred) / np.var(real)
