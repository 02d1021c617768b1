"""The chart has no legend. Giving the line a `label` is only half of it: call `plt.legend()` after
drawing, so that the labels are shown.

zh: 图中没有图例。给直线设置 `label` 只完成了一半：画完之后还要调用 `plt.legend()`，标签才会显示。
"""

_draw = plot_fit


def plot_fit(areas, prices, theta0, theta1):
    _draw(areas, prices, theta0, theta1)
    plt.gca().get_legend().remove()
