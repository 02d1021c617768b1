import numpy as np


def get_predict(x, theta0, theta1):
    if np.isscalar(x):
        return x * theta1 + theta0
    return [value * theta1 + theta0 for value in x]
