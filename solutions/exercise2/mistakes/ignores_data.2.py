def cal_cost(theta0, theta1):
    houses = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]
    total = sum((theta0 + theta1 * area - price) ** 2 for area, price in houses)
    return round(total / (2 * len(data)), 2)
