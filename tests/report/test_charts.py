import re
from xml.etree import ElementTree

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from grader.report.charts import Bars, Line, Points, grid, plot

VALUE = st.floats() | st.integers() | st.none() | st.text(max_size=2) | st.just(10**400)
VALUES = st.lists(VALUE, max_size=5) | VALUE


def labels(svg):
    return [node.text for node in ElementTree.fromstring(svg) if node.tag.endswith("text")]


def last_path(svg):
    return re.findall(r' d="([^"]*)"', svg)[-1]


@given(VALUES, VALUES, st.text(max_size=5))
def test_any_values_give_a_well_formed_picture(xs, ys, label):
    charts = (
        plot(Line(xs, ys, label), Points(xs, ys), Bars(xs, ys), title=label),
        plot(Line(xs, ys)),
        grid([xs, ys], [label, "b"], ["c"], expected=xs),
    )
    for chart in charts:
        for node in ElementTree.fromstring(chart["en"]):
            assert not re.search("nan|inf", node.get("d", "") + node.get("y", ""))


def test_points_lie_at_their_ticks():
    svg = plot(Line([0, 10], [0, 100]))["en"]
    (x0, y0), (x1, y1) = re.findall(r"([\d.]+) ([\d.]+)", last_path(svg))
    assert float(x0) < float(x1) and float(y0) > float(y1)
    assert re.search(rf'<text x="{x1}"[^>]*>10<', svg)
    assert re.search(rf'y="{float(y1) + 4:.1f}"[^>]*>100<', svg)


def test_columns_are_numbers_and_gaps_keep_the_rest_aligned():
    column = np.array([[1.0], [np.nan], [3.0]])
    assert plot(Points(column, [4, 5, 6])) == plot(Points([1, 3], [4, 6]))


def test_bars_are_matched_by_label():
    first = Bars(["a", "b"], [1, 2])
    one, other = (plot(first, second)["en"] for second in (first, Bars(["b", "a"], [2, 1])))
    assert set(last_path(one).split("z")) == set(last_path(other).split("z"))


def test_labels_are_text_in_each_language():
    chart = plot(Line([0], [0], {"en": "<b>", "zh": "线"}))
    assert "<b>" in labels(chart["en"])
    assert "线" in labels(chart["zh"])


def test_a_wrong_cell_shows_what_was_expected():
    chart = grid([[6, 2]], ["row"], ["a", "b"], expected=[[6, 3]])
    assert labels(chart["en"]) == ["a", "b", "row", "6", "2", "expected 3"]


def test_a_picture_of_many_points_stays_small():
    assert len(plot(Line(range(10**7), range(10**7)))["en"]) < 20_000


def test_counts_have_whole_ticks():
    assert labels(plot(Bars(["a"], [1]))["en"]) == ["a", "0", "1"]
    assert "0.2" in labels(plot(Bars(["a"], [0.9]))["en"])
