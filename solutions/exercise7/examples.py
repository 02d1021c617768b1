import numpy as np

from exercises.exercise7 import helpers
from grader.testing import Example, Line, Points, plot


def examples(rng):
    yield Example("plot_fit", np.array([1, 4, 2]), np.array([2, 5, 7]), 1, 2)


def observe(watched, value):
    return watched.axes


def essence(example, value):
    """Which of the things that the prompt asks for are on the chart."""
    areas, prices, *_ = example.arguments
    chart = helpers.only_chart(value)
    return {
        "points": helpers.shows_houses(chart, areas, prices),
        "line": helpers.shows_line(chart, *example.arguments),
        "axis labels": helpers.has_labels(chart),
        "legend": bool(chart.legend),
        "cost": helpers.shows_cost(chart, *example.arguments),
    }


def picture(example, actual, expected):
    chart = helpers.only_chart(actual)
    return plot(
        *(Points(series.x, series.y, {"en": "Points", "zh": "散点"}) for series in chart.points),
        *(Line(series.x, series.y, {"en": "Line", "zh": "线"}) for series in chart.lines),
        title={"en": "What you drew", "zh": "你画的图"},
    )
