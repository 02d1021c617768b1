import numpy as np

from exercises.checks import HOUSES
from exercises.exercise7.helpers import chart_of, legend_numbers, shows_houses, shows_line

AREAS, PRICES = np.transpose(HOUSES)


def test_houses(student):
    """The four houses are drawn as points.

    Area goes across and price goes up.

    zh: 四套房子被画成了散点。

    横轴是面积，纵轴是价格。
    """
    chart = chart_of(student, AREAS, PRICES, 10, 0.3)
    assert shows_houses(chart, AREAS, PRICES), "A house has no point. 有房子没有画成散点。"


def test_line(student):
    """The line runs from the smallest area to the largest.

    zh: 直线从最小的面积画到了最大的面积。
    """
    chart = chart_of(student, AREAS, PRICES, 10, 0.3)
    assert shows_line(chart, AREAS, PRICES, 10, 0.3), "There is no such line. 图中没有这条直线。"


def test_legend(student):
    """The legend gives the cost, 13215.26.

    zh: 图例中写出了代价 13215.26。
    """
    chart = chart_of(student, AREAS, PRICES, 10, 0.3)
    assert 13215.26 in legend_numbers(chart), f"Your legend 你的图例: {chart.legend}"
