"""The programs that a submission offers for an exercise. Parsing happens here, in the judge."""

import ast
import re
from collections.abc import Iterator
from itertools import islice

from grader.extract import remarks
from grader.extract.accidents import Judgement, Stub, stub_of
from grader.extract.library import Library
from grader.extract.model import Document, Needs, Program, Submission
from grader.extract.programs import programs_of
from grader.extract.steps import Module
from grader.result import Location, Note

LiteralCall = tuple[Location, tuple[object, ...] | None, dict[str, object]]

_SHOWN_NEAR_MISSES = 3
_MAY_HIDE_A_NAME = re.compile(r"import\s*\*|%run|['\"]run[ '\"]|[\uff21-\uff5a]")


class Work:
    def __init__(self, submission: Submission) -> None:
        self._documents = submission.documents
        self._library = Library(submission)
        self._ranked: dict[Needs, list[tuple[set[str], Judgement]]] = {}

    def defines(self, needs: Needs) -> bool:
        return bool(self._candidates(needs))

    def programs(self, needs: Needs) -> Iterator[Program]:
        """The best reading first, then only those that could earn other marks."""
        candidates = self._candidates(needs)
        readings = [judgement for answered, judgement in candidates if answered]
        if readings and any(answered - candidates[0][0] for answered, _ in candidates):
            readings.insert(0, self._merge(readings))
        # An untouched stub is run only if there is nothing else.
        readings = readings or [judgement for _, judgement in candidates[:1]]
        if not readings:
            modules = (self._library.main(document) for document in self._documents)
            readings = [Judgement(self._library, module, stub_of(needs.stub)) for module in modules]
        seen = set()
        for program in (program for one in readings for program in programs_of(one, needs)):
            sources = tuple(statement.source for statement in program.statements)
            key = (sources, program.folder, *program.files.items())
            if key not in seen:
                seen.add(key)
                yield program

    def explain_absence(self, needs: Needs) -> list[Note]:
        """Near misses for the graded names that are absent, or are still stubs."""
        stub = stub_of(needs.stub)
        answered = {name for names, _ in self._candidates(needs) for name in names}
        taken = {*needs.names, *stub.definitions, *stub.variables}
        return [
            note
            for name in needs.names
            if name not in answered
            for note in islice(self._near_misses(name, taken, stub), _SHOWN_NEAR_MISSES)
        ]

    def literal_calls(self, function: str) -> list[LiteralCall]:
        """Top-level calls of a function, with None for arguments that are not literals."""
        calls: list[LiteralCall] = []
        for document in self._documents:
            for part in self._library.main(document).parsed if _has(document, function) else ():
                place, source = part.statement.where, part.statement.source[:500]
                where = Location(file=place.file, cell=place.cell, line=place.line, text=source)
                match part.node:
                    case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name)) as call) if (
                        name == function
                    ):
                        calls.append((where, *_literals(call)))
                    case None if re.match(rf"\s*(\w+\.)*{function}\s*[(（]", source):
                        calls.append((where, None, {}))
        return calls

    def _near_misses(self, name: str, taken: set[str], stub: Stub) -> Iterator[Note]:
        for document in self._documents:
            for cell in document.cells:
                yield from remarks.not_run(name, cell, stub) if name in cell.source else ()
            yield from remarks.near_misses(name, self._library.main(document), taken, stub)

    def _candidates(self, needs: Needs) -> list[tuple[set[str], Judgement]]:
        """Each document that binds a graded name, with the names it answers, the most first."""
        if needs not in self._ranked:
            stub, found = stub_of(needs.stub), []
            for module in self._modules(needs.names):
                judgement = Judgement(self._library, module, stub)
                bound = {name: _attempts(judgement, name) for name in needs.names}
                if any(bound.values()):
                    found.append(({name for name in bound if any(bound[name])}, judgement))
            self._ranked[needs] = sorted(found, key=lambda candidate: -len(candidate[0]))
        return self._ranked[needs]

    def _modules(self, names: tuple[str, ...]) -> Iterator[Module]:
        for document in self._documents:
            if any(_has(document, name) for name in names) or any(
                _MAY_HIDE_A_NAME.search(cell.source) for cell in document.cells
            ):
                yield (main := self._library.main(document))
                for path in main.written:
                    if path.endswith(".py") and not any(name in main.binders for name in names):
                        yield self._library.written(path, main)

    def _merge(self, readings: list[Judgement]) -> Judgement:
        """One module from several files that each hold part of the answer."""
        best = readings[0]
        parsed = [part for reading in reversed(readings) for part in reading.main.parsed]
        return Judgement(self._library, Module(best.main.name, parsed, is_main=True), best.stub)


def _has(document: Document, word: str) -> bool:
    return any(cell.kind == "code" and word in cell.source for cell in document.cells)


def _attempts(judgement: Judgement, name: str) -> list[bool]:
    """For each statement that may bind a name, whether it is more than a stub."""
    main = judgement.main
    quoted = rf"['\"]{name}\b|def {name}\b"
    return [is_real for _, is_real in judgement.binders(main, name)] or [
        True
        for step in main.steps
        if name in step.facts.binds_later
        or (step.is_dynamic and re.search(quoted, step.statement.source))
    ]


def _literals(call: ast.Call) -> tuple[tuple[object, ...] | None, dict[str, object]]:
    try:
        keywords = {word.arg or "": _literal(word.value) for word in call.keywords}
        return (None, {}) if "" in keywords else (tuple(map(_literal, call.args)), keywords)
    except (ArithmeticError, RecursionError, TypeError, ValueError):
        return None, {}


def _literal(node: ast.expr) -> object:
    """A literal's value. A fraction such as 1/12 counts as one."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return ast.literal_eval(node.left) / ast.literal_eval(node.right)
    return ast.literal_eval(node)
