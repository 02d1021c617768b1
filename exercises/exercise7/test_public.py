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
    assert shows_houses(chart_of(student, AREAS, PRICES, 10, 0.3), AREAS, PRICES)


def test_line(student):
    """The line runs from the smallest area to the largest.

    zh: 直线从最小的面积画到了最大的面积。
    """
    assert shows_line(chart_of(student, AREAS, PRICES, 10, 0.3), AREAS, 10, 0.3)


def test_legend(student):
    """The legend gives the cost, 13215.26.

    zh: 图例中写出了代价 13215.26。
    """
    assert 13215.26 in legend_numbers(chart_of(student, AREAS, PRICES, 10, 0.3))
