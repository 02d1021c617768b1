def cal_cost(theta0, theta1):
    return round(sum((theta0 + theta1 * area - price) ** 2 for area, price in data) / 2, 2)
