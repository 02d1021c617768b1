"""`watch(student)`: what a program does besides returning values."""

import ast
from typing import Any

import numpy as np
from msgspec import Struct

from grader.judge.proxy import Proxy
from grader.judge.session import Session


class Series(Struct, frozen=True):
    x: np.ndarray[Any, Any]
    y: np.ndarray[Any, Any]
    label: str


class Axes(Struct, frozen=True):
    title: str
    x_label: str
    y_label: str
    legend: list[str]
    lines: list[Series]
    points: list[Series]
    bars: list[Series]


class Watch(Struct, frozen=True):
    _session: Session

    @property
    def printed(self) -> str:
        """What the last call printed."""
        return self._session.calls[-1].printed

    @property
    def changed(self) -> bool:
        """Whether the last call changed its arguments."""
        return self._session.calls[-1].changed is not None

    @property
    def arguments(self) -> list[Any]:
        """The last call's arguments as it left them, the named ones last."""
        call = self._session.calls[-1]
        return call.changed or [*call.arguments, *call.keywords.values()]

    @property
    def axes(self) -> list[Axes]:
        """What this test's calls have drawn."""
        described = self._session.request("axes")
        for axes in described:
            for kind in ("lines", "points", "bars"):
                axes[kind] = [Series(*series) for series in axes[kind]]
        return [Axes(**axes) for axes in described]

    def type(self, *lines: object) -> None:
        """Supply what `input()` returns during this test."""
        self._session.request("type", "".join(f"{line}\n" for line in lines))

    def run(self) -> str:
        """Run the whole program again, and return what it prints."""
        with self._session.overheard():
            self._session.request("forget")
            return self._session.run_again()

    def file(self, name: str) -> bytes:
        """The contents of a file in the working folder."""
        found = self._session.request("file", name)
        assert found, f"There is no file {name}."
        content: bytes = found[0]
        return content

    def classes(self, value: object) -> list[str]:
        """The dotted names of an object's class and of its bases."""
        return self._session.classes(value)

    def evaluate(self, expression: str, /, **names: object) -> Any:
        """What the program itself makes of an expression, such as `a < b` for its own objects."""
        nodes = ast.walk(ast.parse(expression.strip()))
        self._session.asked_for += [node.id for node in nodes if isinstance(node, ast.Name)]
        return self._session.request("evaluate", expression, names)


def watch(program: Proxy) -> Watch:
    return Watch(program._session)
