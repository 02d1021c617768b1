def r2_of(pred, real):
    return np.corrcoef(pred, real)[0, 1] ** 2
