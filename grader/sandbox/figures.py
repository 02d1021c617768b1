"""What matplotlib has drawn, as plain data."""

import gc
import sys
from collections import deque
from functools import cache, wraps
from typing import Any
from weakref import WeakSet

import numpy as np

_made: deque[Any] = deque(maxlen=20)  # in this test
_retired: WeakSet[Any] = WeakSet()


def retire() -> None:
    """What one test's calls drew is not the next one's, though the program may still hold it."""
    _retired.update(_made)


def begin_test() -> None:
    _made.clear()
    _keep_figures()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@cache
def _keep_figures() -> None:
    """A tidy program closes its figure before the test can look at it."""
    figure = sys.modules["matplotlib.figure"].Figure
    construct = figure.__init__

    @wraps(construct)
    def remembering(self: object, *arguments: Any, **keywords: Any) -> None:
        construct(self, *arguments, **keywords)
        _made.append(self)

    figure.__init__ = remembering


def describe_axes() -> list[dict[str, Any]]:
    if "matplotlib.figure" not in sys.modules:
        return []
    return [_describe(axes) for figure in _figures() for axes in figure.axes]


def _figures() -> list[Any]:
    """pyplot's open figures or, failing those, this test's others, or one that is still held."""
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        return [pyplot.figure(number) for number in pyplot.get_fignums()]
    if _made:
        return list(_made)
    figure = sys.modules["matplotlib.figure"].Figure
    gc.collect()
    held = (value for value in gc.get_objects() if type(value) is figure)
    return [value for value in held if value not in _retired][-1:]


def _describe(axes: Any) -> dict[str, Any]:
    from matplotlib.collections import PathCollection
    from matplotlib.container import BarContainer

    legends = [legend for legend in (axes.get_legend(), *axes.figure.legends) if legend]
    captions = [text for legend in legends for text in (*legend.get_texts(), legend.get_title())]
    drawn = [(line.get_linestyle() != "None", _line(line, axes)) for line in axes.lines]
    return {
        "title": " ".join(filter(None, map(axes.get_title, ("left", "center", "right")))),
        "x_label": axes.get_xlabel(),
        "y_label": axes.get_ylabel(),
        "legend": [text.get_text() for text in captions if text.get_text()],
        "lines": [series for is_line, series in drawn if is_line],
        "points": [series for is_line, series in drawn if not is_line]
        + [_series(c, c.get_offsets()) for c in axes.collections if isinstance(c, PathCollection)],
        "bars": [
            _series(bars, [(bar.get_center()[0], bar.get_height()) for bar in bars])
            for bars in axes.containers
            if isinstance(bars, BarContainer)
        ],
    }


def _line(line: Any, axes: Any) -> tuple[Any, Any, str]:
    """`axline` and `axhline` keep their ends in the axes' own coordinates."""
    axes.get_xlim()  # settles the scales
    return _series(line, (line.get_transform() - axes.transData).transform(line.get_xydata()))


def _series(artist: Any, pairs: Any) -> tuple[Any, Any, str]:
    x, y = np.asarray(pairs, float).reshape(-1, 2).T
    label = str(artist.get_label() or "")
    return x, y, "" if label.startswith("_") else label
