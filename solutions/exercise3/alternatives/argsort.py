import numpy as np


def outlierCleaner(predictions, ages, net_worths):
    squared = (net_worths - predictions) ** 2
    order = np.argsort(squared, axis=0)[:, 0]
    return np.hstack([ages, net_worths, squared])[order[: round(0.9 * len(ages))]]
