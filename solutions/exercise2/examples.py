import numpy as np

from grader.testing import Example, Line, Points, plot


def examples(rng):
    # No cost here, right or mistaken, lies halfway between two roundings.
    three = np.array([(1, 2), (2, 7), (4, 5)], dtype=float)
    four = np.array([(1, 1), (2, 9), (3, 4), (5, 15)], dtype=float)
    seven = np.array([(1, 4), (2, 3), (3, 9), (4, 6), (5, 14), (6, 10), (7, 22)], dtype=float)
    yield Example("cal_cost", 1, 2, data=three)
    yield Example("cal_cost", 0, 1, data=three)
    yield Example("cal_cost", 2, 3, data=four)
    yield Example("cal_cost", 3, 2, data=seven)
    yield Example("cal_cost", -1.3, 2.17, data=seven)
    yield Example("cal_cost", 5, 1, data=np.array([(2.0, 3.0)]))
    yield Example("cal_cost", 2, 1, data=np.array([(3, 4), (3, 9), (6, 5)], dtype=float))


def essence(example, value):
    """A cost that is wrong anyway gets the same diagnosis whether or not it is rounded."""
    theta0, theta1 = example.arguments
    areas, prices = example.variables["data"].T
    exact = np.mean((theta0 + theta1 * areas - prices) ** 2) / 2
    return value if abs(value - exact) < 0.01 else round(value, 2)


def picture(example, actual, expected):
    theta0, theta1 = example.arguments
    areas, prices = example.variables["data"].T
    return plot(
        Points(areas, prices, "data"),
        Line(areas, theta0 + theta1 * areas, {"en": "Predictions", "zh": "预测值"}),
        x_label={"en": "Area", "zh": "面积"},
        y_label={"en": "Price", "zh": "价格"},
    )
