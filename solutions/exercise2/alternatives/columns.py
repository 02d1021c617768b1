import numpy as np

data = np.array([[2104, 460], [1416, 232], [1534, 315], [852, 178]])


def cal_cost(theta0, theta1):
    errors = data[:, 1] - (theta0 + theta1 * data[:, 0])
    return np.round(errors @ errors / (2 * data.shape[0]), 2)
