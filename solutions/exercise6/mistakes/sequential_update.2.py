def gradient_step(x, y, theta0, theta1, rate):
    theta1 -= rate * np.mean((theta0 + theta1 * x - y) * x)
    theta0 -= rate * np.mean(theta0 + theta1 * x - y)
    return theta0, theta1
