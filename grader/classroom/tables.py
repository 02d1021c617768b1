"""Spreadsheets: read as people save them, and written so that text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from grader.errors import InputError
from grader.extract.text import decode
from grader.language import Text, say

MOST_BYTES = 50 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 2000
HEADER_WITHIN = 30  # rows

Cell: TypeAlias = str | int | float | None
Rows: TypeAlias = Iterable[Sequence[Cell]]


class Table(Struct, frozen=True):
    path: Path
    header: list[str]
    rows: dict[int, list[str]]  # by row number, each as long as the header or longer


def heading(cell: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", cell.casefold())


def read_table(path: Path, is_header: Callable[[list[str]], bool], needs: Text) -> Table:
    """The rows under the first header of any sheet; `needs` says what a header must have."""
    for sheet in _sheets(path):
        rows = enumerate(sheet, start=1)
        header = next((row for _, row in islice(rows, HEADER_WITHIN) if is_header(row)), None)
        if header:
            body = {
                number: row + [""] * (len(header) - len(row))
                for number, row in islice(rows, MOST_ROWS)
                if any(map(heading, row)) and row != header
            }
            if any(map(any, (row for _, row in rows))):
                raise InputError(
                    say("{path} has more than {most} rows.", path=path, most=MOST_ROWS)
                )
            return Table(path, header, body)
    raise InputError(say("{path} has no header row with {needs}.", path=path, needs=needs))


def _sheets(path: Path) -> Iterator[Iterable[list[str]]]:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"larger than {MOST_BYTES // 2**20} MB")
        content = path.read_bytes()
        yield from _workbook(content) if content.startswith(b"PK") else _readings(content)
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            say("Cannot read {path}: {reason}. Give a CSV or XLSX file.", path=path, reason=reason)
        ) from None


def _readings(content: bytes) -> Iterator[list[list[str]]]:
    """The text split at each usual separator, the likeliest first."""
    text = decode(content)
    if "\0" in text:
        raise ValueError("not text")

    def split(separator: str) -> Iterator[list[str]]:
        return csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t"
        )

    def width(separator: str) -> int:
        return sum(len(row) > 1 for row in islice(split(separator), 2 * HEADER_WITHIN))

    for separator in sorted(",;\t|", key=width, reverse=True):
        yield list(split(separator))


def _workbook(content: bytes) -> Iterator[list[list[str]]]:
    from openpyxl import load_workbook

    def shown(value: object, number_format: str | None) -> str:
        if isinstance(value, int | float) and value == int(value):
            zeros = re.fullmatch("0+", number_format or "")  # how Excel keeps leading zeros
            return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
        return "" if value is None else str(value)

    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = islice(sheet.iter_rows(), MOST_ROWS + HEADER_WITHIN + 1)
        yield [[shown(c.value, c.number_format) for c in row[:MOST_COLUMNS]] for row in rows]


def csv_bytes(rows: Rows, quote_all: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue().encode(errors="replace")


def _defused(cell: Cell) -> Cell:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and re.match(r"\s*[=+\-@＝＋－＠]|[\t\r]", cell):
        return cell if re.fullmatch(r"-[\d.,]*", cell) else f"'{cell}"
    return cell


def xlsx_bytes(rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    def typed(value: Cell) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        cell.data_type = "s"  # whatever it opens with
        return cell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Grades")
    sheet.freeze_panes = "B2"
    for row in rows:
        sheet.append([typed(value) for value in row])
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()
