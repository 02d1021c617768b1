def cal_cost(theta0, theta1):
    areas, prices = np.reshape(data, (4, 2)).T
    return round(sum((theta0 + theta1 * areas - prices) ** 2) / 8, 2)
