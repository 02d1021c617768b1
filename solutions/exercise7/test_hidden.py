import pytest

from exercises.exercise7.helpers import chart_of, has_labels, shows_cost, shows_houses, shows_line


@pytest.fixture
def houses(rng):
    return rng.integers(300, 4200, 11), rng.integers(80, 900, 11)


@pytest.mark.points(1)
def test_houses(student, houses):
    """Other houses are drawn as points too.

    Draw the houses that the function is given.

    zh: 换一批房子也能画成散点。

    请画出传入函数的那些房子。
    """
    assert shows_houses(chart_of(student, *houses, 25, 0.17), *houses)


@pytest.mark.points(2)
def test_line(student, houses):
    """The line follows its parameters, across all the houses.

    Take the ends of the line from `areas`.

    zh: 直线随参数变化，并且横跨所有房子。

    直线的两端应根据 `areas` 确定。
    """
    assert shows_line(chart_of(student, *houses, 640, -0.11), *houses, 640, -0.11)


@pytest.mark.points(2)
def test_labels(student, houses):
    """The axes are labelled with area and price.

    zh: 坐标轴分别标有面积和价格。
    """
    assert has_labels(chart_of(student, *houses, 0, 0.2))


@pytest.mark.points(2)
def test_cost(student, houses):
    """The legend gives this line's cost, to two decimal places.

    Work the cost out from the arguments, and remember to call `legend()`.

    zh: 图例中写出了这条直线的代价，保留两位小数。

    请根据参数计算代价，并记得调用 `legend()`。
    """
    assert shows_cost(chart_of(student, *houses, -12.5, 0.231), *houses, -12.5, 0.231)
