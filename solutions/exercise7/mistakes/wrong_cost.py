"""There is a legend, but it does not give the right cost to two decimal places. Divide the sum of
squared errors by 2m, and put the number into the label with an f-string and `:.2f`.

zh: 图例是有了，但没有写出保留两位小数的正确代价。请把误差平方和除以 2m，
再用 f 字符串和 `:.2f` 把它写进标签。
"""

_draw = plot_fit


def plot_fit(areas, prices, theta0, theta1):
    _draw(areas, prices, theta0, theta1)
    plt.legend([f"cost = {((theta0 + theta1 * areas - prices) ** 2).mean():.2f}"])
