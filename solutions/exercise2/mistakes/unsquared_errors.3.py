def cal_cost(theta0, theta1):
    total = sum(theta0 + theta1 * area - price for area, price in data)
    return round(total**2 / (2 * len(data)), 2)
