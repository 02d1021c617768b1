"""What extraction hands on: a submission's cells, and programs made from them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from grader.result import Error, Listing, Location, Note

SAVED_ANSWER = "application/vnd.fairgrade.answer+json"


@dataclass(frozen=True)
class Cell:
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


@dataclass(frozen=True)
class Document:
    """One notebook or script."""

    name: str
    cells: tuple[Cell, ...]
    saved_answers: tuple[object, ...] = ()  # outputs of type SAVED_ANSWER, top to bottom


@dataclass(frozen=True)
class Submission:
    documents: tuple[Document, ...]
    attachments: dict[str, bytes] = field(default_factory=dict)  # for the working folder
    notes: tuple[Note, ...] = ()

    def mentions(self, word: str) -> bool:
        """A quick test, without parsing, of whether any code could define or import `word`."""
        return any(word in cell.source for doc in self.documents for cell in doc.cells)


@dataclass(frozen=True)
class Statement:
    """One top-level statement in plain Python. Line n of `source` is line `line + n - 1`."""

    cell: Cell
    line: int
    source: str
    binds: frozenset[str] = frozenset()  # ties a later NameError to this statement's failure
    syntax_error: Error | None = field(default=None, hash=False)  # reported, not run
    folded: bool = False  # taken out of a string, so that all of it stands on `line`

    @property
    def where(self) -> Location:
        return self.cell.locate(self.line)


@dataclass(frozen=True)
class Needs:
    """What an exercise asks of a submission."""

    names: tuple[str, ...]
    stub: str  # tells an untouched stub, and the parameters that the tests will pass
    run_everything: bool = False


@dataclass(frozen=True)
class Program:
    """One reading of a submission for one exercise."""

    statements: tuple[Statement, ...]
    code: tuple[Listing, ...] = ()
    is_everything: bool = False
    skipped: tuple[Location, ...] = ()
    skipped_count: int = 0
    notes: tuple[Note, ...] = ()
    uses: frozenset[str] = frozenset()  # dotted library and built-in names that the answer reaches
    files: dict[str, bytes] = field(default_factory=dict)  # written over the attachments
    folder: str = ""  # the subfolder to run in
