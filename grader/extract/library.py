"""A submission's documents as modules, each parsed when it is first needed."""

import ast
import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from grader.extract import magics
from grader.extract.model import Cell, Document, Submission
from grader.extract.parsing import Parsed, parse_cell
from grader.extract.steps import Module, is_installed
from grader.extract.text import decode


class Library:
    def __init__(self, submission: Submission) -> None:
        self.documents = {document.name: document for document in submission.documents}
        self._attachments = submission.attachments
        self._scripts = [name for name in submission.attachments if name.endswith(".py")]
        self._modules: dict[tuple[str, str], Module] = {}

    def main(self, document: Document) -> Module:
        """A document as it runs by itself."""
        key = (document.name, "")
        if key not in self._modules:
            parsed = self._parse(document, {document.name})
            self._modules[key] = Module(document.name, parsed, is_main=True)
        return self._modules[key]

    def written(self, path: str, main: Module) -> Module:
        """A script that `main` writes, read as if it were part of the cells that write it."""
        parsed = (
            part
            for writer in main.parsed
            if writer.writes and path.endswith(writer.writes[0].removeprefix("./"))
            for part in _parse_written(writer, writer.writes[1])
        )
        return Module(main.name, parsed, is_main=True)

    def resolve(self, dotted: str, importer: Module, main: Module) -> tuple[Module, str] | None:
        """The student's own module that a dotted name lies in, and the next part of that name."""
        parts = dotted.split(".")
        top, scripts = parts[0], [*main.written, *self._scripts]
        for end in range(len(parts), 0, -1):
            stem = "/".join(parts[:end])
            for ending in (f"{stem}.py", f"{stem}/__init__.py"):
                found = [path for path in scripts if f"/{path}".endswith(f"/{ending}")]
                near = [posixpath.join(module.folder, ending) for module in (importer, main)]
                # Any other folder may have been put on sys.path, behind the libraries.
                far = found if "sys" in main.imported and found and not is_installed(top) else []
                if path := next((path for path in [*near, *far] if path in found), None):
                    return self._sibling(path, main), "".join(parts[end : end + 1])
        return None

    def _sibling(self, path: str, main: Module) -> Module:
        key = (path, main.name if path in main.written else "/")
        if key not in self._modules:
            document = self._document(path, main.written)
            self._modules[key] = Module(path, self._parse(document, {path}), is_main=False)
        return self._modules[key]

    def _document(self, path: str, written: dict[str, str]) -> Document:
        if path in self.documents and path not in written:
            return self.documents[path]
        source = written[path] if path in written else decode(self._attachments[path])
        return Document(path, (Cell(path, None, source),))

    def _parse(self, document: Document, included: set[str]) -> Iterator[Parsed]:
        """A document's statements, with each file that it `%run`s in the place of that line."""
        written: dict[str, str] = {}
        folder = posixpath.dirname(document.name)
        for part in (p for cell in document.cells if cell.kind == "code" for p in parse_cell(cell)):
            if part.writes:
                written[posixpath.normpath(posixpath.join(folder, part.writes[0]))] = part.writes[1]
            call = magics.magic_call(part.node.value) if isinstance(part.node, ast.Expr) else ()
            if call[:2] != ("run_line_magic", "run"):
                yield part
                continue
            path = posixpath.normpath(posixpath.join(folder, next(magics.paths(call[-1]), "")))
            for name in sorted({path, f"{path}.py", f"{path}.ipynb"} - included):
                if name in self.documents or name in self._scripts or name in written:
                    included.add(name)  # once only, so that files which run each other end
                    yield from self._parse(self._document(name, written), included)


def _parse_written(writer: Parsed, text: str) -> Iterator[Parsed]:
    place = writer.statement
    for part in parse_cell(replace(place.cell, source=f"\n{text}")):
        line = place.line if place.folded else part.statement.line
        statement = replace(part.statement, cell=place.cell, line=line, folded=place.folded)
        yield replace(part, statement=statement)
