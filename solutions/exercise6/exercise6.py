import numpy as np


def gradient_step(x, y, theta0, theta1, rate):
    errors = theta0 + theta1 * x - y
    return theta0 - rate * np.mean(errors), theta1 - rate * np.mean(errors * x)


def gradient_descent(x, y, rate, steps):
    theta0 = theta1 = 0.0
    costs = []
    for _ in range(steps):
        theta0, theta1 = gradient_step(x, y, theta0, theta1, rate)
        costs.append(float(np.mean((theta0 + theta1 * x - y) ** 2) / 2))
    return theta0, theta1, costs
