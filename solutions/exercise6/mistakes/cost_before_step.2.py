_descend = gradient_descent


def gradient_descent(x, y, rate, steps):
    theta0, theta1, costs = _descend(x, y, rate, steps)
    return theta0, theta1, [np.mean(y**2) / 2, *costs]
