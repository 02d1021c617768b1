"""The notebook as it will be handed in, so far as its kernel can tell.

A kernel cannot see the page. It has the file as last saved, and the cells that it has run since.
"""

import json
import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader.extract.model import SAVED_ANSWER

Cells = list[dict[str, Any]]

DEFINITION = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *(?::[^=\n]+)?=(?!=)", re.MULTILINE)


class Run(Struct, frozen=True):
    cell_id: str | None
    source: str
    save: int | None  # the time of the last save before it, by the file system's own clock


class Draft:
    def __init__(self, path: Path | None, shell: Any) -> None:
        self.path = path
        self.folder = path.parent if path else Path.cwd()
        self.name = path.name if path else "notebook.ipynb"
        self.runs: list[Run] = []
        self._content = b""
        self._cells: Cells = []
        if shell:
            earlier = shell.history_manager.input_hist_raw[1:]
            self.runs = [Run(None, source, self._last_save()) for source in earlier]
            shell.events.register("pre_run_cell", self._record)

    def saved(self) -> Cells:
        """The cells in the file. There are none if it was renamed, or lies on another machine."""
        try:
            content = self.path.read_bytes() if self.path else b""
            if content != self._content:  # parsing stored plots takes longer than a check
                self._content, self._cells = content, json.loads(content)["cells"]
        except (OSError, ValueError, KeyError):
            return []
        return list(map(dict, self._cells))

    def cells(self) -> Cells:
        """The saved cells, brought up to date. Unsaved new ones follow, so numbers still hold."""
        cells = self.saved()
        by_id = {cell.get("id"): cell for cell in cells if cell["cell_type"] == "code"}
        sources = {source_of(cell) for cell in by_id.values()}
        last_save = self._last_save()
        runs = [run for run in self._latest_runs() if not cells or run.save == last_save]
        for run in runs:
            if run.cell_id and run.cell_id in by_id:
                by_id[run.cell_id]["source"] = run.source
            elif run.source.strip() not in sources:
                cells.append(code_cell(run.source))
        return cells

    def defining(self, name: str) -> str | None:
        """The source of the cell from which the kernel last got `name`."""
        runs = (run for run in reversed(self.runs) if name in _defined(run.source))
        return next((run.source.strip() for run in runs), None)

    def _latest_runs(self) -> list[Run]:
        """Each cell's last run. A cell without an id is known by the names that it defines."""
        latest: list[Run] = []
        ids: set[str | None] = set()
        names: set[str] = set()
        for run in reversed(self.runs):
            defined = _defined(run.source)
            if run.cell_id not in ids if run.cell_id else not (defined and defined <= names):
                latest.append(run)
            ids.add(run.cell_id)
            names |= defined
        return latest[::-1]

    def _record(self, info: Any) -> None:
        if info.store_history:
            self.runs.append(Run(info.cell_id, info.raw_cell, self._last_save()))

    def _last_save(self) -> int | None:
        return self.path.stat().st_mtime_ns if self.path and self.path.is_file() else None


def source_of(cell: dict[str, Any]) -> str:
    return "".join(cell["source"]).strip()


def code_cell(source: str, outputs: Cells | None = None) -> dict[str, Any]:
    blank: dict[str, Any] = {"cell_type": "code", "metadata": {}, "execution_count": None}
    return blank | {"source": source, "outputs": outputs or []}


def without_results(cell: dict[str, Any]) -> dict[str, Any]:
    """Of a cell's outputs, grading reads only the saved answers."""
    outputs = (one for one in cell.get("outputs", ()) if SAVED_ANSWER in one.get("data", ()))
    return cell | {"outputs": list(outputs), "attachments": {}}


def _defined(source: str) -> set[str]:
    return {function or variable for function, variable in DEFINITION.findall(source)}
