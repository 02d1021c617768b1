def gradient_step(x, y, theta0, theta1, rate):
    errors = (theta0 + theta1 * x - y) / 2
    return theta0 - rate * np.mean(errors), theta1 - rate * np.mean(errors * x)
