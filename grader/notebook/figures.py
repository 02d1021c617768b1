"""A picture that is drawn again as sliders move."""

import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.errors import InputError
from grader.language import say
from grader.notebook.panel import Fields, Panel, Record, Reply, render
from grader.notebook.session import session


class Figure(Panel):
    """`draw` returns a chart or a matplotlib Figure, or a list of them."""

    def __init__(self, draw: Callable[..., Any], ranges: Mapping[str, Sequence[float]]) -> None:
        parameters = inspect.signature(draw).parameters
        for name, span in ranges.items():
            if name not in parameters or not isinstance(span, Sequence) or len(span) != 3:
                raise InputError(
                    say("Give `{name}` as (low, high, step), and as a parameter too.", name=name)
                )
        self.draw, self.ranges = draw, ranges
        defaults = {name: parameters[name].default for name in ranges}
        self._draw(
            {
                name: ranges[name][0] if value is inspect.Parameter.empty else value
                for name, value in defaults.items()
            }
        )

    def form(self) -> str:
        return render("sliders", self.ranges, self.values)

    def output(self) -> str:
        return render("pictures", self.pictures)

    def record(self) -> Record:
        values = ", ".join(f"{name} = {value:g}" for name, value in self.values.items())
        text = session().words(say("Figure for {values}", values=values))
        return Record(text, self.output() + render("preformatted", text))

    def act(self, action: str, fields: Fields) -> Reply:
        kinds = {
            name: int if all(isinstance(n, int) for n in span) else float
            for name, span in self.ranges.items()
        }
        self._draw({name: kind(float(fields[name][0])) for name, kind in kinds.items()})
        return Reply()

    def _draw(self, values: dict[str, float]) -> None:
        self.values = values
        try:
            drawn = self.draw(**values)
        except ModuleNotFoundError as error:
            advice = say(
                "This figure needs `{name}`. Install it, and run this cell again.", name=error.name
            )
            raise InputError(advice) from None
        self.pictures = [
            _svg(one) for one in (drawn if isinstance(drawn, list | tuple) else [drawn])
        ]


def _svg(picture: Any) -> str:
    if isinstance(picture, str | dict):
        return session().words(picture)
    if not hasattr(picture, "savefig"):
        raise InputError(say("A function with sliders must return a chart or a matplotlib Figure."))
    from matplotlib import pyplot

    picture.savefig(text := io.StringIO(), format="svg")
    pyplot.close(picture)
    return text.getvalue()[text.getvalue().index("<svg") :]
