"""The programs that a submission offers for an exercise."""

import ast
from collections.abc import Iterator

from grader.extract.model import Needs, Program, Statement, Submission
from grader.result import Listing, Location, Note


def preload(submission: Submission) -> None:
    """Import, before forking a judge, what this submission will need."""


class Work:
    def __init__(self, submission: Submission) -> None:
        self._statements = []
        for cell in (c for d in submission.documents for c in d.cells if c.kind == "code"):
            lines = ["" if x.startswith(("%", "!")) else x for x in cell.source.split("\n")]
            try:
                body = ast.parse("\n".join(lines)).body
            except SyntaxError:
                continue
            for node in body:
                start = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
                names = {getattr(node, "name", "")} | {
                    n.id
                    for t in getattr(node, "targets", [])
                    for n in [t]
                    if isinstance(n, ast.Name)
                }
                source = "\n".join(lines[start - 1 : node.end_lineno])
                self._statements.append(Statement(cell, start, source, frozenset(names - {""})))

    def defines(self, needs: Needs) -> bool:
        return any(s.binds & set(needs.names) for s in self._statements)

    def programs(self, needs: Needs) -> Iterator[Program]:
        code = tuple(
            Listing(file=s.cell.file, cell=s.cell.number, first_line=s.line, source=s.source)
            for s in self._statements
            if s.binds & set(needs.names)
        )
        yield Program(tuple(self._statements), code, is_everything=True)

    def explain_absence(self, needs: Needs) -> list[Note]:
        return []

    def literal_calls(
        self, function: str
    ) -> list[tuple[Location, tuple[object, ...] | None, dict[str, object]]]:
        return []
