"""What a chart shows, however it was drawn."""

import re

import numpy as np

from grader.testing import watch


def chart_of(student, *arguments):
    student.plot_fit(*arguments)
    return only_chart(watch(student).axes)


def only_chart(axes):
    charts = [chart for chart in axes if chart.lines or chart.points]
    assert len(charts) == 1, "Draw exactly one chart. 请恰好画一张图。"
    return charts[0]


def shows_houses(chart, areas, prices):
    drawn = {point for series in chart.points for point in zip(series.x, series.y, strict=True)}
    return set(zip(areas, prices, strict=True)) <= drawn


def shows_line(chart, areas, prices, theta0, theta1):
    def reaches(end, beyond):
        # `axline` ends where it leaves the view, which may be above or below all the houses.
        return beyond > -1e-6 or not min(prices) <= theta0 + theta1 * end <= max(prices)

    return any(
        len(set(line.x)) > 1
        and reaches(min(line.x), min(areas) - min(line.x))
        and reaches(max(line.x), max(line.x) - max(areas))
        and np.allclose(line.y, theta0 + theta1 * np.asarray(line.x))
        for line in chart.lines
    )


def has_labels(chart):
    across = re.search("area|面积", chart.x_label, re.IGNORECASE)
    up = re.search("price|价格|房价", chart.y_label, re.IGNORECASE)
    return bool(across and up)


def legend_numbers(chart):
    text = re.sub(r"(?<=\d),(?=\d{3})", "", " ".join(chart.legend))
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def shows_cost(chart, areas, prices, theta0, theta1):
    cost = np.mean((theta0 + theta1 * areas - prices) ** 2) / 2
    numbers = legend_numbers(chart)
    return any(abs(number - cost) < 0.005001 and number == round(number, 2) for number in numbers)
