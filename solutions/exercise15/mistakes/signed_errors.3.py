def mae_of(pred, real):
    return abs(np.mean(pred - real))
