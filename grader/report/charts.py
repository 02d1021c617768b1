"""Small SVG charts. Their numbers may come from a student, so any value at all is accepted."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import islice
from typing import Any

from msgspec import Struct

from grader.language import LANGUAGES, Text, localize, say
from grader.report.plain import clipped

WIDTH, HEIGHT = 420, 240
LEFT, RIGHT, TOP, BOTTOM = 66, WIDTH - 14, 12, HEIGHT - 42
ROW = 20  # the height of a title, and of an entry in the legend
MOST_POINTS, MOST_BARS, MOST_CELLS = 1000, 24, 12
LARGEST = 1e300  # beyond this, the span of an axis would overflow

# Series differ in dash and shape as well as colour. These colours suit light and dark pages.
COLOURS = ("#2f81d6", "#d9730d", "#2a9d78", "#b05cc6", "#8a8f98")
DASHES = ("none", "7 4", "2 4", "10 3 2 3")
MARKERS = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m-3-3l6 6m0-6l-6 6",
    "m-6-6h12v12h-12z",
    "m0-7l7 7l-7 7l-7-7z",
)
STRONG = 'text-anchor="middle" font-weight="600" font-size="14"'

Pair = tuple[float, float]
Scale = Callable[[float], float]


class Line(Struct, frozen=True):
    xs: Iterable[Any]
    ys: Iterable[Any]
    label: Text = ""


class Points(Struct, frozen=True):
    xs: Iterable[Any]
    ys: Iterable[Any]
    label: Text = ""


class Bars(Struct, frozen=True):
    labels: Sequence[Any]
    heights: Iterable[Any]
    label: Text = ""


Series = Line | Points | Bars


def plot(*series: Series, x_label: Text = "", y_label: Text = "", title: Text = "") -> Text:
    """Lines, points and bars on one pair of axes. What is not a finite number is left out."""
    bars = [one for one in series if isinstance(one, Bars)]
    labels = {repr(name): name for one in bars for name in _items(one.labels, MOST_BARS)}
    names = list(labels.values())
    data = [(one, _pairs(one, list(labels))) for one in series]
    xs = [x for _, pairs in data for x, _ in pairs] + ([-0.5, len(names) - 0.5] if bars else [])
    ys = [y for _, pairs in data for _, y in pairs] + ([0.0] if bars else [])
    x_ticks, x_at = _axis(xs, LEFT, RIGHT)
    y_ticks, y_at = _axis(ys, BOTTOM, TOP)
    if bars and all(y.is_integer() for y in ys):  # there is no half of a count
        y_ticks = [(y, name) for y, name in y_ticks if y.is_integer()]
    shapes, legend = _draw(data, x_at, y_at)
    rules = "".join(f"M{LEFT} {y_at(y):.1f}H{RIGHT}" for y, _ in y_ticks)
    frame = f'<path d="{rules}" stroke="currentColor" opacity=".15"/>'
    frame += f'<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#888"/>'
    below = list(enumerate(names)) if bars else x_ticks
    words = [
        *(Words(x_at(x), BOTTOM + 16, name, room=max(4, 56 // len(below))) for x, name in below),
        *(Words(LEFT - 6, y_at(y) + 4, name, 'text-anchor="end"') for y, name in y_ticks),
        Words((LEFT + RIGHT) / 2, BOTTOM + 35, x_label),
        Words(-(TOP + BOTTOM) / 2, 12, y_label, 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    return _svg(frame + shapes, words + legend, title, HEIGHT + ROW * len(legend) + 4)


def grid(
    rows: Iterable[Iterable[Any]],
    row_labels: Sequence[Text],
    column_labels: Sequence[Text],
    title: Text = "",
    expected: Iterable[Iterable[Any]] | None = None,
) -> Text:
    """A matrix of numbers. A cell that differs from `expected` is outlined and shows both."""
    actual, wanted = _cells(rows), None if expected is None else _cells(expected)
    row_labels, column_labels = row_labels[:MOST_CELLS], column_labels[:MOST_CELLS]
    left, width, height = 120, (WIDTH - 122) / max(len(column_labels), 1), 48
    shapes, words = "", []
    for column, name in enumerate(column_labels):
        words.append(Words(left + (column + 0.5) * width, 16, name, room=int(width / 6)))
    for row, name in enumerate(row_labels):
        y = 26 + row * height
        words.append(Words(left - 8, y + 27, name, 'text-anchor="end"', room=18))
        for column in range(len(column_labels)):
            x, value = left + column * width, actual.get((row, column), "?")
            right = value if wanted is None else wanted.get((row, column), "?")
            wrong = f' stroke="{COLOURS[1]}" stroke-width="2.5"' if value != right else ""
            shapes += f'<rect x="{x + 2:.1f}" y="{y}" width="{width - 4:.1f}" height="44" rx="5"'
            shapes += f' fill="#888" fill-opacity=".13"{wrong}/>'
            words.append(Words(x + width / 2, y + (19 if wrong else 27), value, STRONG))
            if wrong:
                both = say("expected {value}", value=right) if width > 80 else f"≠ {right}"
                words.append(Words(x + width / 2, y + 36, both))
    return _svg(shapes, words, title, 28 + height * len(row_labels))


class Words(Struct, frozen=True):
    x: float
    y: float
    text: object
    attributes: str = 'text-anchor="middle"'
    room: int = 60

    def svg(self, language: str) -> str:
        text = localize(self.text, language) if isinstance(self.text, dict) else str(self.text)
        shown = escape(clipped(text, self.room, 1))
        return f'<text x="{self.x:.1f}" y="{self.y:.1f}" {self.attributes}>{shown}</text>'


def _svg(shapes: str, words: list[Words], title: Text, height: int) -> Text:
    top = ROW + 6 if title else 0
    words = [Words(WIDTH / 2, -10, title, STRONG), *words]
    return {
        language: f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="{WIDTH}" '
        f'viewBox="0 {-top} {WIDTH} {height + top}" font-size="12" fill="currentColor">'
        f"{shapes}{''.join(one.svg(language) for one in words if one.text != '')}</svg>"
        for language in LANGUAGES
    }


def _draw(
    data: list[tuple[Series, list[Pair]]], x_at: Scale, y_at: Scale
) -> tuple[str, list[Words]]:
    shapes: list[str] = []
    legend: list[Words] = []
    for number, (series, pairs) in enumerate(data):
        colour = COLOURS[number % len(COLOURS)]
        alike = [at for at, (other, _) in enumerate(data) if type(other) is type(series)]
        rank = alike.index(number)
        spots = [f"{x_at(x):.1f} {y_at(y):.1f}" for x, y in pairs]
        key = HEIGHT + ROW * len(legend) + 10
        style = 'fill="none" stroke-width="1.6"'
        if isinstance(series, Line):
            path, sample = "M" + "L".join(spots) if spots else "", f"M{LEFT} {key}h26"
            style = f'fill="none" stroke-width="2.4" stroke-dasharray="{DASHES[rank % 4]}"'
        elif isinstance(series, Points):
            path = "".join(f"M{spot}{MARKERS[rank % 4]}" for spot in spots)
            sample = f"M{LEFT + 13} {key}{MARKERS[rank % 4]}"
        else:
            width = (x_at(1) - x_at(0)) * 0.7 / len(alike)
            path = "".join(
                f"M{x_at(x - 0.35) + rank * width:.1f} {y_at(0):.1f}"
                f"V{y_at(y):.1f}h{width * 0.9:.1f}V{y_at(0):.1f}z"
                for x, y in pairs
            )
            sample = f"M{LEFT + 4} {key - 5}h18v10h-18z"
            style = f'fill="{colour}" fill-opacity="{(0.85, 0.15, 0.5)[rank % 3]}"'
        if series.label:
            path += sample
            legend.append(Words(LEFT + 34, key + 4, series.label, ""))
        shapes.append(f'<path d="{path}" stroke="{colour}" {style}/>')
    return "".join(shapes), legend


def _axis(values: list[float], start: int, end: int) -> tuple[list[tuple[float, str]], Scale]:
    """Round ticks that cover `values`, and the function from a value to its position."""
    low, high = min(values, default=0.0), max(values, default=1.0)
    # Ticks have six digits, so a narrower span would repeat them.
    span = max(high - low or abs(high) or 1, abs(high) * 1e-4, 1 / LARGEST)
    low, high = (low + high) / 2 - span * 0.54, (low + high) / 2 + span * 0.54
    power = 10.0 ** math.floor(math.log10(span / 5))
    step = next(power * size for size in (1, 2, 5, 10, 20) if power * size * 6 >= span)
    ticks = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return (
        [(tick, re.sub(r"e\+?(-?)0*", r"e\1", f"{tick:g}")) for tick in ticks],
        lambda value: start + (value - low) / (high - low) * (end - start),
    )


def _pairs(series: Series, bar_labels: list[str]) -> list[Pair]:
    if isinstance(series, Bars):
        places = [bar_labels.index(repr(name)) for name in _items(series.labels, MOST_BARS)]
        found = zip(_numbers(places), _numbers(series.heights), strict=False)
    else:
        found = zip(_numbers(series.xs), _numbers(series.ys), strict=False)
    pairs = [(x, y) for x, y in found if abs(x) < LARGEST and abs(y) < LARGEST]
    return pairs[:: len(pairs) // MOST_POINTS + 1]


def _cells(rows: object) -> dict[tuple[int, int], str]:
    return {
        (row, column): "?" if math.isnan(value) else f"{value:.6g}"
        for row, values in enumerate(_items(rows, MOST_CELLS))
        for column, value in enumerate(islice(_numbers(values), MOST_CELLS))
    }


def _items(values: Any, most: int) -> Iterator[Any]:
    try:
        return islice(values, most)
    except TypeError:
        return iter(())


def _numbers(values: object) -> Iterator[float]:
    """NaN stands in for anything else. A column's rows are arrays of one number."""
    for value in _items(values, 100 * MOST_POINTS):
        try:
            yield float(value.item() if hasattr(value, "item") else value)
        except (TypeError, ValueError, OverflowError):
            yield math.nan
