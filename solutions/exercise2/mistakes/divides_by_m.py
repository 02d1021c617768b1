"""Your cost is twice too large: it divides by m, not by 2m. The extra 2 is there to cancel the 2
that appears when the square is differentiated.

zh: 你的代价是正确值的两倍：除以了 m，而不是 2m。多除的这个 2，是为了抵消平方求导时产生的 2。
"""


def cal_cost(theta0, theta1):
    total = sum((theta0 + theta1 * area - price) ** 2 for area, price in data)
    return round(total / len(data), 2)
