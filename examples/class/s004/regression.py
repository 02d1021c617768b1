data = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]


def get_predict(x, theta0, theta1):
    return x * theta1 + theta0


def cal_cost(theta0, theta1):
    total = 0
    for area, price in data:
        total += (get_predict(area, theta0, theta1) - price) ** 2
    return round(total / 2 / len(data), 2)


def outlierCleaner(predictions, ages, net_worths):
    rows = []
    for i in range(len(ages)):
        error = (predictions[i, 0] - net_worths[i, 0]) ** 2
        rows.append((ages[i, 0], net_worths[i, 0], error))
    rows.sort(key=lambda row: row[2])
    return rows[: len(rows) - len(rows) // 10]
