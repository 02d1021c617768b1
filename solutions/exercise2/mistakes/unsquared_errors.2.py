def cal_cost(theta0, theta1):
    total = sum(price - theta0 - theta1 * area for area, price in data)
    return round(total / (2 * len(data)), 2)
