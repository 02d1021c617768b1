import numpy as np

from grader.testing import Example, Line, plot


def examples(rng):
    x, y = np.array([1.0, 2.0, 3.0]), np.array([3.0, 4.0, 8.0])
    yield Example("gradient_step", x, y, 0, 0, 0.1)
    yield Example("gradient_step", x, y, 2, 4, 0.25)
    yield Example("gradient_step", np.array([2.0]), np.array([1.0]), 1, -1, 0.5)
    yield Example("gradient_descent", x, y, 0.05, 8)
    yield Example("gradient_descent", x, y, 0.001, 5)
    yield Example("gradient_descent", x, y, 0.4, 5)


def picture(example, actual, expected):
    if len(expected) != 3:
        return None
    curves = [
        (expected[2], {"en": "The right costs", "zh": "正确的代价"}),
        (actual[2], {"en": "Your costs", "zh": "你的代价"}),
    ]
    return plot(
        *(Line(np.arange(len(costs)) + 1, costs, label) for costs, label in curves),
        x_label={"en": "Step", "zh": "步数"},
        y_label={"en": "Cost", "zh": "代价"},
    )
