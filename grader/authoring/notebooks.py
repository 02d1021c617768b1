"""The notebook that students get for an assignment. Writing it needs no Jupyter library."""

import base64
import json
import mimetypes
import re
from urllib.parse import unquote

from grader.authoring.lessons import Cell, assignment_cells
from grader.course import Course

PICTURE = re.compile(r"(!\[[^\]]*\]\()([^\s()]+)")
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def assignment_notebook(course: Course, name: str, language: str) -> bytes:
    """The same bytes from an author's course as from its release."""
    cells = assignment_cells(course, name, language)
    return json.dumps(as_notebook(cells), indent=1, ensure_ascii=False).encode() + b"\n"


def as_notebook(cells: list[Cell]) -> dict[str, object]:
    entries = [_entry(cell, number) for number, cell in enumerate(cells, 1)]
    return {"cells": entries, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}


def _entry(cell: Cell, number: int) -> dict[str, object]:
    entry: dict[str, object] = {"cell_type": cell.kind, "id": f"cell-{number}", "metadata": {}}
    source = cell.source
    if cell.kind == "code":
        entry |= {"execution_count": None, "outputs": []}
        entry |= {"metadata": {"jupyter": {"source_hidden": True}}} if cell.folded else {}
    else:
        source, attachments = _attach_pictures(cell)
        entry |= {"attachments": attachments} if attachments else {}
    return entry | {"source": source.splitlines(keepends=True)}


def _attach_pictures(cell: Cell) -> tuple[str, dict[str, dict[str, str]]]:
    """Put pictures inside the cell, so that the notebook can be moved."""
    attachments: dict[str, dict[str, str]] = {}

    def attach(link: re.Match[str]) -> str:
        kind = mimetypes.guess_type(link[2])[0] or ""
        if not (cell.folder and kind.startswith("image/")):
            return link[0]
        path = (cell.folder / unquote(link[2])).resolve()
        if not (path.is_relative_to(cell.folder.resolve()) and path.is_file()):
            return link[0]
        content = base64.b64encode(path.read_bytes()).decode()
        if kind == "image/svg+xml":  # JupyterLab shows no attachment of this kind
            return f"{link[1]}data:{kind};base64,{content}"
        name = f"picture-{len(attachments) + 1}{path.suffix}"
        attachments[name] = {kind: content}
        return f"{link[1]}attachment:{name}"

    return PICTURE.sub(attach, cell.source), attachments
