"""Read a notebook's cells, trusting none of its metadata."""

import json
from typing import Any, TypedDict

import msgspec

from grader.errors import InputError
from grader.extract.model import SAVED_ANSWER, Cell, Document
from grader.extract.text import decode, tidy
from grader.language import say

MAX_CELLS = 20_000

# The decoder skips every key that is not listed here, so outputs take no memory.
_Data = TypedDict("_Data", {"application/vnd.fairgrade.answer+json": Any}, total=False)


class _Output(TypedDict, total=False):
    data: _Data


class _Cell(TypedDict, total=False):
    cell_type: Any
    source: Any
    input: Any
    outputs: list[_Output]


class _Notebook(TypedDict, total=False):
    cells: list[_Cell]
    worksheets: Any


def read_notebook(name: str, data: bytes) -> Document:
    try:
        cells = _cells(_load(name, data))
        if len(cells) > MAX_CELLS:
            raise InputError(
                say(
                    "`{file}` has more than {limit} cells. Hand in a notebook with only the "
                    "cells that your answers need.",
                    file=name,
                    limit=MAX_CELLS,
                )
            )
        return Document(
            name,
            tuple(_cell(name, number, cell) for number, cell in enumerate(cells, 1)),
            tuple(answer for cell in cells for answer in _saved_answers(cell)),
        )
    except RecursionError:
        message = say(
            "`{file}` is nested too deeply to be read. Clear its outputs and save it again.",
            file=name,
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        message = say(
            "`{file}` is JSON, but holds no readable notebook cells. Save it again from Jupyter.",
            file=name,
        )
    raise InputError(message)


def _load(name: str, data: bytes) -> Any:
    try:
        return msgspec.json.decode(data, type=_Notebook)
    except (msgspec.DecodeError, UnicodeError):
        text = decode(data).rstrip("\0\x1a \n")
    try:  # Jupyter's own parser also takes NaN, half an emoji and fields of any type
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or len(text) - error.pos <= len("\\u0000"):
            message = say(
                "`{file}` is cut off: it was copied or uploaded before it was fully saved. "
                "Save it again and hand in the new file.",
                file=name,
            )
        else:
            message = say(
                "`{file}` is damaged at line {line} of its JSON, perhaps by a text editor or a "
                "merge conflict. Restore a copy that opens in Jupyter and hand that in.",
                file=name,
                line=error.lineno,
            )
        raise InputError(message) from None


def _cells(notebook: Any) -> list[Any]:
    if notebook.get("cells") or "worksheets" not in notebook:
        return list(notebook["cells"])
    from nbformat import from_dict  # slow to import, so only old notebooks pay for it
    from nbformat.v4.convert import upgrade_cell

    def upgraded(cell: Any) -> Any:
        text = _source(cell, is_old=True)
        essentials = {"metadata": {}, "outputs": [], "source": text, "input": text}
        return upgrade_cell(from_dict({"cell_type": "code"} | cell | essentials))  # type: ignore[no-untyped-call]

    return [upgraded(cell) for sheet in notebook["worksheets"] for cell in sheet["cells"]]


def _cell(name: str, number: int, cell: Any) -> Cell:
    cell = cell or {}
    is_text = cell.get("cell_type") in ("markdown", "raw", "heading")
    return Cell(name, number, _source(cell), "text" if is_text else "code")


def _source(cell: Any, is_old: bool = False) -> str:
    source = cell.get("source") or cell.get("input") or ""
    lines = [source] if isinstance(source, str) else [line or "" for line in source]
    # Early versions of the format kept lines without their ends.
    return tidy(("\n" if is_old and not lines[0].endswith("\n") else "").join(lines))


def _saved_answers(cell: Any) -> list[object]:
    outputs = (cell or {}).get("outputs")
    if not isinstance(outputs, list):
        return []
    bundles = (output.get("data") for output in outputs if isinstance(output, dict))
    return [b[SAVED_ANSWER] for b in bundles if isinstance(b, dict) and SAVED_ANSWER in b]
