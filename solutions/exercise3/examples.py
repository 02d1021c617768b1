import math

import numpy as np

from exercises.exercise3.helpers import columns, errors_are_residuals, points_of, rows_of
from grader.testing import Example, Line, Points, plot


def examples(rng):
    ages = [30, 48, 34, 36, 44, 40, 42, 38, 46, 32]
    yield Example("outlierCleaner", *columns(ages, [3, -5, 60, 1, -7, 9, -2, 4, -8, 6]))
    yield Example("outlierCleaner", *columns(ages, [4, -1, 8, -3, 6, -70, 2, -9, 5, -7]))
    twins = [30, 30, 35, 50, 40, 40, 45, 45, 50, 35]  # the last one is the outlier
    yield Example("outlierCleaner", *columns(twins, [2, -6, -8, 4, 9, -1, 7, -3, 5, -50]))
    for n in (20, 25, 90, 100):
        residuals = rng.permutation([size * (-1) ** size for size in range(1, n + 1)])
        yield Example("outlierCleaner", *columns(range(20, 20 + n), residuals))
    predictions, ages, net_worths = columns(ages, [2.5, -4, 1.25, -3, 7, 9.5, -45, -6, 8, 5])
    yield Example("outlierCleaner", predictions - 265, ages, net_worths - 265)  # with debts


def essence(example, value):
    """Which points remain and whether their errors fit, without the freedoms of the prompt."""
    rows = rows_of(value)
    n = len(example.arguments[0])
    if n % 10:
        return n * 9 // 10 if len(rows) == math.ceil(n * 9 / 10) else len(rows)
    if not set(points_of(rows)) <= set(given_points(example)):
        return "not the given points"
    fitting = errors_are_residuals(rows, example.arguments)
    if len(np.unique(example.arguments[1])) < n:  # confusing two people can go wrong in many ways
        return fitting and points_of(rows) == sorted(given_points(example)[:-1])
    return points_of(rows), fitting


def picture(example, actual, expected):
    predictions, ages, _ = example.arguments
    kept = set(points_of(rows_of(actual)))
    groups = [
        (kept, {"en": "You kept", "zh": "你保留的点"}),
        (set(given_points(example)) - kept, {"en": "You dropped", "zh": "你去掉的点"}),
    ]
    return plot(
        Line(ages.ravel(), predictions.ravel(), {"en": "Predictions", "zh": "预测值"}),
        *(Points(*np.transpose(sorted(points)), label) for points, label in groups if points),
        x_label={"en": "Age", "zh": "年龄"},
        y_label={"en": "Net worth", "zh": "净资产"},
    )


def given_points(example):
    predictions, ages, net_worths = example.arguments
    return points_of(np.hstack([ages, net_worths, predictions]).tolist())
