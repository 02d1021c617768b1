"""Values as Python that a student could type, at a bounded cost."""

import reprlib
from itertools import islice
from typing import Any

import numpy as np

from grader.sandbox.wire import NamedTuple

MAX_ITEMS = 120
MAX_CHARACTERS = 4000


class _Shown(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 4
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdeque = MAX_ITEMS
        self.maxstring = self.maxother = self.maxlong = MAX_CHARACTERS
        self.room = 20 * MAX_ITEMS

    def repr1(self, x: Any, level: int) -> str:
        self.room -= 1
        if self.room < 0:
            return "..."
        if isinstance(x, np.generic) and x.dtype.kind in "biufcU":
            x = x.item()
        if isinstance(x, int) and x.bit_length() > 10_000:  # too long for repr()
            return f"{x:#x}"[:40] + "..."
        return super().repr1(tuple(x) if isinstance(x, NamedTuple) else x, level)

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for key, value in islice(x.items(), MAX_ITEMS)
        ]
        return "{" + ", ".join(pairs + ["..."] * (len(x) > MAX_ITEMS)) + "}"

    repr_Counter = repr_defaultdict = repr_dict

    def repr_ndarray(self, x: np.ndarray[Any, Any], level: int) -> str:
        if x.size > 100 * MAX_ITEMS or not x.size:
            return f"<array of shape {x.shape}>"
        if x.ndim == 2 and x.shape[1] == 1 and len(x) > 3:
            return f"np.array({self.repr1(x.ravel().tolist(), level)}).reshape(-1, 1)"
        return f"np.array({self.repr1(x.tolist(), level)})"

    def repr_Series(self, x: Any, level: int) -> str:
        return f"pd.Series({self.repr1(x.iloc[: MAX_ITEMS + 1].tolist(), level)}{self.index(x)})"

    def repr_DataFrame(self, x: Any, level: int) -> str:
        columns = {name: list(values) for name, values in x.iloc[: MAX_ITEMS + 1, :30].items()}
        return f"pd.DataFrame({self.repr1(columns, level)}{self.index(x)})"

    def index(self, table: Any) -> str:
        labels = list(table.index[: MAX_ITEMS + 1])
        return "" if labels == list(range(len(labels))) else f", index={self.repr1(labels, 2)}"

    def repr_function(self, x: Any, level: int) -> str:
        return f"<function {x.__name__}>"


def show(value: object) -> str:
    return clean(_Shown().repr(value))


def show_call(function: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    named = (f"{name}={show(value)}" for name, value in keywords.items())
    parts = [*map(show, arguments), *named]
    if len(parts) > 1 and sum(map(len, parts)) > 80:
        return "\n    ".join([f"{function}(", *(f"{part}," for part in parts)]) + "\n)"
    return f"{function}({', '.join(parts)})"


def clean(text: str, limit: int = MAX_CHARACTERS) -> str:
    """Short enough to keep, and free of the lone surrogates that no file can hold."""
    short = text if len(text) <= limit else f"{text[:limit]}…"
    return short.encode(errors="backslashreplace").decode()
