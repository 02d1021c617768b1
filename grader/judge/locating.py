"""From the frames that a child reports to the lines that the student sees."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.extract.model import Cell, Statement
from grader.judge.showing import clean
from grader.result import Location
from grader.sandbox.process import Frame

MAX_FRAMES = 6


class SourceMap:
    """Knows only the student's own files, so frames of libraries and of the grader drop out."""

    def __init__(self, scratch: Path, files: Mapping[str, bytes]) -> None:
        self.prefix = f"{scratch}{os.sep}"
        self.files = files
        self.names: dict[object, str] = {}
        self.cells: dict[str, Cell] = {}
        self.fixed_lines: dict[str, int] = {}

    def name(self, statement: Statement) -> str:
        """The file name to compile a statement under."""
        cell = statement.cell
        key = cell.file, cell.number, statement.folded and statement.line
        name = self.names.setdefault(key, f"<code {len(self.names)}>")
        self.cells[name] = cell
        if statement.folded:
            self.fixed_lines[name] = statement.line
        return name

    def locate(self, frames: Sequence[Frame]) -> tuple[Location, ...]:
        distinct = dict.fromkeys(reversed(frames))  # recursion repeats them
        found = [where for frame in distinct if (where := self._locate(*frame))]
        return tuple(reversed(found[:MAX_FRAMES]))

    def _locate(self, name: str, line: int, function: str) -> Location | None:
        if not (cell := self.cells.get(name) or self._module(name)):
            return None
        where = cell.locate(self.fixed_lines.get(name, line))
        function = "" if function.startswith("<") else clean(function, 100)
        return replace(where, function=function)

    def _module(self, name: str) -> Cell | None:
        file = name.removeprefix(self.prefix).replace(os.sep, "/")
        if file not in self.files:
            return None
        self.cells[name] = Cell(file, None, self.files[file].decode("utf-8-sig", "replace"))
        return self.cells[name]
