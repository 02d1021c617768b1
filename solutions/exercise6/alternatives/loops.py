def gradient_step(x, y, theta0, theta1, rate):
    down0 = down1 = 0
    for xi, yi in zip(x, y):
        miss = yi - theta1 * xi - theta0
        down0 += miss / len(x)
        down1 += miss * xi / len(x)
    return [theta0 + rate * down0, theta1 + rate * down1]


def gradient_descent(x, y, rate, steps):
    a, b, costs = 0, 0, []
    while len(costs) < steps:
        a, b = gradient_step(x, y, a, b, rate)
        costs += [sum((a + b * xi - yi) ** 2 for xi, yi in zip(x, y)) / (2 * len(x))]
    return [a, b, costs]
