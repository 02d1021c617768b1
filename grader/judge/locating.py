"""From the frames that a child reports to the lines that the student sees."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.extract.model import Cell
from grader.judge.showing import clean
from grader.result import Location
from grader.sandbox.process import Frame

MAX_FRAMES = 6


class SourceMap:
    """Knows only the student's own files, so frames of libraries and of the grader drop out."""

    def __init__(self, scratch: Path, attachments: Mapping[str, bytes]) -> None:
        self.prefix = f"{scratch}{os.sep}"
        self.attachments = attachments
        self.names: dict[tuple[str, int | None], str] = {}
        self.cells: dict[str, Cell] = {}
        self.lines: dict[str, list[str]] = {}

    def name(self, cell: Cell) -> str:
        """The file name to compile a cell under."""
        name = self.names.setdefault((cell.file, cell.number), f"<code {len(self.names)}>")
        self.cells[name] = cell
        return name

    def locate(self, frames: Sequence[Frame]) -> tuple[Location, ...]:
        distinct = dict.fromkeys(reversed(frames))  # recursion repeats them
        found = [where for frame in distinct if (where := self._locate(*frame))]
        return tuple(reversed(found[:MAX_FRAMES]))

    def _locate(self, name: str, line: int, function: str) -> Location | None:
        if not (cell := self.cells.get(name) or self._module(name)):
            return None
        if name not in self.lines:
            self.lines[name] = cell.source.split("\n")
        if not 0 < line <= len(self.lines[name]):
            return None
        return Location(
            file=cell.file,
            cell=cell.number,
            line=line,
            text=clean(self.lines[name][line - 1].strip(), 300),
            function="" if function.startswith("<") else clean(function, 100),
        )

    def _module(self, name: str) -> Cell | None:
        file = name.removeprefix(self.prefix).replace(os.sep, "/")
        if file not in self.attachments:
            return None
        self.cells[name] = Cell(file, None, self.attachments[file].decode("utf-8-sig", "replace"))
        return self.cells[name]
