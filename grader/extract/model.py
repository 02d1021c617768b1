"""What extraction hands on: a submission's cells, and programs made from them."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from grader.result import Error, Listing, Location, Note

SAVED_ANSWER = "application/vnd.fairgrade.answer+json"


class Cell(Struct, frozen=True, dict=True):
    """A cell as the student sees it. A script is one cell without a number."""

    file: str
    number: int | None
    source: str
    kind: Literal["code", "text"] = "code"

    @cached_property
    def lines(self) -> list[str]:
        return self.source.split("\n")

    def locate(self, line: int) -> Location:
        line = max(1, min(line, len(self.lines)))
        text = self.lines[line - 1].strip()[:200]
        return Location(file=self.file, cell=self.number, line=line, text=text)


class Document(Struct, frozen=True):
    """One notebook or script."""

    name: str
    cells: tuple[Cell, ...]
    saved_answers: tuple[object, ...] = ()  # outputs of type SAVED_ANSWER, top to bottom


class Submission(Struct, frozen=True):
    documents: tuple[Document, ...]
    attachments: dict[str, bytes] = {}  # for the working folder
    notes: tuple[Note, ...] = ()

    def mentions(self, word: str) -> bool:
        """A quick test, without parsing, of whether any code could define or import `word`."""
        return any(word in cell.source for doc in self.documents for cell in doc.cells)


class Statement(Struct, frozen=True):
    """One top-level statement in plain Python. Line n of `source` is line `line + n - 1`."""

    cell: Cell
    line: int
    source: str
    binds: frozenset[str] = frozenset()  # ties a later NameError to this statement's failure
    syntax_error: Error | None = None  # reported, not run
    folded: bool = False  # taken out of a string, so that all of it stands on `line`

    @property
    def where(self) -> Location:
        return self.cell.locate(self.line)


class Needs(Struct, frozen=True):
    """What an exercise asks of a submission."""

    names: tuple[str, ...]
    stub: str  # tells an untouched stub, and the parameters that the tests will pass
    run_everything: bool = False


class Program(Struct, frozen=True):
    """One reading of a submission for one exercise."""

    statements: tuple[Statement, ...]
    code: tuple[Listing, ...] = ()
    is_everything: bool = False
    skipped: tuple[Location, ...] = ()
    skipped_count: int = 0
    notes: tuple[Note, ...] = ()
    uses: frozenset[str] = frozenset()  # dotted library and built-in names that the answer reaches
    files: dict[str, bytes] = {}  # written over the attachments
    folder: str = ""  # the subfolder to run in
