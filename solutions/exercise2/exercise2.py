import numpy as np

data = np.array([(2104, 460), (1416, 232), (1534, 315), (852, 178)], dtype=float)


def get_predict(x, theta0, theta1):
    return theta0 + theta1 * x


def cal_cost(theta0, theta1):
    total = sum((get_predict(area, theta0, theta1) - price) ** 2 for area, price in data)
    return round(float(total) / (2 * len(data)), 2)
