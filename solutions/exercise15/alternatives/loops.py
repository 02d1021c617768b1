from statistics import fmean, variance


def mae_of(pred, real):
    return fmean(abs(p - r) for p, r in zip(pred, real))


def mse_of(pred, real):
    total = 0
    for i in range(len(real)):
        total += (pred[i] - real[i]) ** 2
    return total / len(real)


def r2_of(pred, real):
    return 1 - mse_of(pred, real) / mse_of([fmean(real)] * len(real), real)


def explained_variance_of(pred, real):
    return 1 - variance((pred - real).tolist()) / variance(real.tolist())
