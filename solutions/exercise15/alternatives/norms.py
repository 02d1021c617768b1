from numpy.linalg import norm


def mae_of(pred, real):
    return norm(pred - real, 1) / real.size


def mse_of(pred, real):
    return norm(pred - real) ** 2 / real.size


def r2_of(pred, real):
    return 1 - (norm(pred - real) / norm(real - real.mean())) ** 2


def explained_variance_of(pred, real):
    return r2_of(pred - pred.mean() + real.mean(), real)
