def cal_cost(theta0, theta1):
    total = sum((theta0 + theta1 * data[i][0] - data[i][1]) ** 2 for i in range(4))
    return round(total / (2 * len(data)), 2)
