data = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]


def cal_cost(theta0, theta1):
    cost = 0
    for i in range(len(data)):
        cost += (data[i][0] * theta1 + theta0 - data[i][1]) ** 2 / (2 * len(data))
    return float(f"{cost:.2f}")
