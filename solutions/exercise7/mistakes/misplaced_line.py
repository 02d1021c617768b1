"""The line is not where its parameters put it, or does not span the houses. Give `plt.plot` both
the areas and their predictions; with one array alone, it uses 0, 1, 2, … for x.

zh: 直线的位置与参数不符，或者没有横跨所有房子。请把面积和对应的预测值都传给 `plt.plot`；
如果只传一个数组，横坐标就会是 0、1、2……
"""

_draw = plot_fit


def plot_fit(areas, prices, theta0, theta1):
    _draw(areas, prices, theta0, theta1)
    plt.gca().lines[0].set_xdata(range(len(areas)))
