import numpy as np


def gradient_step(x, y, theta0, theta1, rate):
    design = np.column_stack([np.ones_like(x), x])
    theta = np.array([theta0, theta1])
    return theta - rate / y.size * design.T @ (design @ theta - y)


def gradient_descent(x, y, rate, steps):
    theta, costs = np.zeros(2), np.empty(steps)
    for step in range(steps):
        theta = gradient_step(x, y, *theta, rate)
        costs[step] = np.linalg.norm(np.polyval(theta[::-1], x) - y) ** 2 / (2 * y.size)
    return *theta, costs
