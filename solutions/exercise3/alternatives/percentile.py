import numpy as np


def outlierCleaner(predictions, ages, net_worths):
    residuals = net_worths - predictions
    keep = np.abs(residuals) <= np.percentile(np.abs(residuals), 90)
    return zip(ages[keep], net_worths[keep], residuals[keep])
