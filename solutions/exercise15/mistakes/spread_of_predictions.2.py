def r2_of(pred, real):
    return 1 - mse_of(pred, real) / np.mean((real - np.mean(pred)) ** 2)
