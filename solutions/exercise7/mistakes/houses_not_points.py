"""The houses do not appear as points at (area, price). `plt.plot` joins its points with a line,
which suggests an order that houses do not have: use `plt.scatter(areas, prices)`.

zh: 房子没有被画成位于 (面积, 价格) 的散点。`plt.plot` 会把点连成线，而房子之间并没有先后顺序：
请使用 `plt.scatter(areas, prices)`。
"""

_draw = plot_fit


def plot_fit(areas, prices, theta0, theta1):
    _draw(areas, prices, theta0, theta1)
    plt.gca().collections[0].remove()
    plt.plot(areas, prices)
