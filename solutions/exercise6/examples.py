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


def cost_curve(example, result):
    """The steps and their costs. A single step gives the cost before it and after it."""
    if example.code == "gradient_descent":
        return np.arange(len(result[2])) + 1, result[2]
    x, y, *start, _ = example.arguments
    return [0, 1], [np.mean((a + b * x - y) ** 2) / 2 for a, b in (start, result)]


def picture(example, actual, expected):
    return plot(
        Line(*cost_curve(example, expected), {"en": "The right costs", "zh": "正确的代价"}),
        Line(*cost_curve(example, actual), {"en": "Your costs", "zh": "你的代价"}),
        x_label={"en": "Step", "zh": "步数"},
        y_label={"en": "Cost", "zh": "代价"},
    )
