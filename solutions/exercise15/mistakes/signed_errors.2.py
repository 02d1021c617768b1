def mae_of(pred, real):
    return np.mean(pred - real)
