"""The axes do not say what they show. Use `plt.xlabel` for the area and `plt.ylabel` for the price.
Both are functions: call them, rather than assigning to them.

zh: 坐标轴没有说明它表示什么。请用 `plt.xlabel` 标出面积，用 `plt.ylabel` 标出价格。
它们都是函数，要调用，不能赋值。
"""

_draw = plot_fit


def plot_fit(areas, prices, theta0, theta1):
    _draw(areas, prices, theta0, theta1)
    plt.gca().set(xlabel="", ylabel="")
