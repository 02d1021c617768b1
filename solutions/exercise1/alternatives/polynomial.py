import numpy as np


def get_predict(x, theta0, theta1):
    return np.polyval([theta1, theta0], x)
