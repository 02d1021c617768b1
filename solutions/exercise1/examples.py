import numpy as np

from grader.testing import Example, Line, plot


def examples(rng):
    yield Example("get_predict", np.array([0, 2, 4]), 1, 3)  # first, since it can be drawn
    yield Example("get_predict", 4, 1, 2)
    yield Example("get_predict", 0, 3, 5)
    yield Example("get_predict", -2, 7, -3)
    yield Example("get_predict", 1.25, 0.3333, 0.777)
    yield Example("get_predict", np.array([-1.5, 0.25, 3.0]), 2.5, -0.5)
    yield Example("get_predict", np.array([1, 2, 5]), 0.25, 0.5)


def picture(example, actual, expected):
    x = example.arguments[0]
    if np.ndim(x) != 1 or np.shape(actual) != np.shape(x):
        return None
    return plot(
        Line(x, expected, {"en": "The right line", "zh": "正确的直线"}),
        Line(x, actual, {"en": "Your line", "zh": "你的直线"}),
        x_label="x",
        y_label={"en": "Prediction", "zh": "预测值"},
    )
