"""A document as a sequence of steps, indexed by the names that they bind."""

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib.machinery import PathFinder

from msgspec import Struct
from msgspec.structs import replace

from grader.extract.facts import Definition, Facts, facts_of, guess_facts
from grader.extract.model import Statement
from grader.extract.parsing import Parsed, first_line
from grader.result import Location

_DYNAMIC_NAMES = {"exec", "eval", "globals", "locals", "vars", "setattr", "delattr", "__builtins__"}
_DYNAMIC_CHAIN = re.compile(r"__(dict|globals|code|defaults|main)__|\bmodules\b|\bbuiltins\b")
_PLAIN_DECORATORS = {"property", "staticmethod", "classmethod"}


class Step(Struct, frozen=True, eq=False, dict=True):
    index: int
    statement: Statement
    node: ast.stmt | None
    facts: Facts
    is_guarded: bool = False  # taken out of `if __name__ == "__main__":`

    @cached_property
    def is_inert(self) -> bool:
        """Whether all it does is bind names, to things that hold no state."""
        return self.node is None or _is_inert(self.node)

    @cached_property
    def is_dynamic(self) -> bool:
        """Whether it may reach names in a way that its text does not show."""
        facts = self.facts
        return bool(
            _DYNAMIC_NAMES & (facts.reads | facts.reads_later)
            or facts.calls & {"__import__", "import_module", "reload", "run_path"}
            or any(map(_DYNAMIC_CHAIN.search, [*facts.chains, *(o for _, o in facts.imports)]))
        )

    @cached_property
    def may_fail(self) -> bool:
        match self.node:
            case ast.Import(aliases):
                return any("." in alias.name or not is_installed(alias.name) for alias in aliases)
            case ast.Assign([ast.Name()], ast.List([])):
                return False
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(self.statement.source, "", "exec", dont_inherit=True)
        except (SyntaxError, RecursionError, MemoryError, ValueError):
            return True
        return self.is_import or bool(self.facts.reads) or not self.is_inert

    @property
    def where(self) -> Location:
        return self.statement.cell.locate(self.statement.line + self.is_guarded)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


class Module:
    """A notebook or script. `everything` is its baseline; `steps` is what slices choose from."""

    def __init__(self, name: str, parsed: Iterable[Parsed], *, is_main: bool) -> None:
        self.name = name
        self.folder = name.rpartition("/")[0]
        self.parsed = list(parsed)
        self.steps: list[Step] = []
        self.everything: list[Statement] = []
        self.written: dict[str, str] = {}
        self.binders: dict[str, list[Step]] = defaultdict(list)
        self.mutators: dict[str, list[Step]] = defaultdict(list)
        self.imported: dict[str, set[str]] = defaultdict(set)
        for part, facts in _without_trials(self.parsed):
            self._add(part, facts, is_main)
        self.starred = [step for step in self.steps if step.facts.stars]
        latest_first = (star for step in reversed(self.starred) for star in step.facts.stars)
        self.stars = list(dict.fromkeys(latest_first))

    def _add(self, part: Parsed, facts: Facts, is_main: bool) -> None:
        statement = replace(part.statement, binds=frozenset(facts.binds))
        self.everything.append(statement)
        if part.writes:
            path, text, appends = part.writes
            path = f"{self.folder}/{path.removeprefix('./')}".lstrip("/")
            self.written[path] = self.written.get(path, "") * appends + text
        elif not (guarded := list(_guarded(part))):
            self._index(Step(len(self.steps), statement, part.node, facts))
        elif is_main:
            for inner, node in guarded:
                facts = facts_of(node)
                inner = replace(inner, binds=frozenset(facts.binds))
                self._index(Step(len(self.steps), inner, node, facts, is_guarded=True))

    def _index(self, step: Step) -> None:
        self.steps.append(step)
        for name in step.facts.binds:
            self.binders[name].append(step)
        for name in step.facts.mutates:
            self.mutators[name].append(step)
        for name, origin in step.facts.imports:
            self.imported[name].add(origin)

    @cached_property
    def setters(self) -> dict[str, list[Step]]:
        """For each name, the steps that call a function which binds it through `global`."""
        bound: dict[str, set[str]] = defaultdict(set)
        for step in self.steps:
            for function in step.facts.binds if step.facts.binds_later else ():
                bound[function] |= step.facts.binds_later
        setters = defaultdict(list)
        for step in self.steps:
            for name in {name for call in step.facts.calls for name in bound.get(call, ())}:
                if not isinstance(step.node, Definition):
                    setters[name].append(step)
        return setters

    def reach(self, steps: Iterable[Step]) -> tuple[set[str], set[Step]]:
        """The global names that these steps may touch, and every step that binds one of them."""
        names: set[str] = set()
        reached = set(steps)
        queue = list(reached)
        for step in queue:
            for name in (step.facts.reads | step.facts.reads_later) - names:
                names.add(name)
                queue += [binder for binder in self.binders.get(name, ()) if binder not in reached]
                reached.update(self.binders.get(name, ()))
        return names, reached

    def readers(self, names: set[str]) -> set[Step]:
        """The steps that may touch these names, if only through other names."""
        reading = defaultdict(list)
        for step in self.steps:
            for name in step.facts.reads | step.facts.reads_later:
                reading[name].append(step)
        found: set[Step] = set()
        queue = list(names)
        for name in queue:
            fresh = set(reading.pop(name, ())) - found
            found |= fresh
            queue += [bound for step in fresh for bound in step.facts.binds]
        return found

    @cached_property
    def called_later(self) -> set[str]:
        """The global names that the module's functions call."""
        return {name for step in self.steps for name in step.facts.calls & step.facts.reads_later}


def is_installed(package: str) -> bool:
    spec = PathFinder.find_spec(package)
    return package in sys.stdlib_module_names or (spec is not None and spec.origin is not None)


def _without_trials(parsed: list[Parsed]) -> Iterator[tuple[Parsed, Facts]]:
    """Of a %%timeit cell, keep only the definitions that appear nowhere else."""
    surveyed = [
        (part, facts_of(part.node) if part.node else guess_facts(part.statement.source))
        for part in parsed
    ]
    bound = {name for part, facts in surveyed if not part.is_trial for name in facts.binds}
    for part, facts in surveyed:
        is_new = isinstance(part.node, Definition | ast.Import | ast.ImportFrom)
        if not part.is_trial or (is_new and not facts.binds & bound):
            yield part, facts


def _guarded(part: Parsed) -> Iterator[tuple[Statement, ast.stmt]]:
    """The statements of a main block, each under an `if` of its own to keep its indentation."""
    match part.node:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body, []
        ):
            top, whole = part.node.lineno, part.statement
            starts = [first_line(node) - top for node in body]
            ends = [(node.end_lineno or node.lineno) - top for node in body]
            if whole.folded or any(a <= b for a, b in zip(starts, [0, *ends], strict=False)):
                return
            lines = whole.source.split("\n")
            for node, start, end in zip(body, starts, ends, strict=True):
                source = "\n".join(["if True:", *lines[start : end + 1]])
                yield replace(whole, line=whole.line + start - 1, source=source), node


def _is_inert(node: ast.AST | None) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Constant() | None:
            return True
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            parts = [*node.args.defaults, *node.args.kw_defaults]
            return _is_undecorated(node) and all(map(_is_inert, parts))
        case ast.ClassDef():
            return _is_undecorated(node) and not node.bases and all(map(_is_inert, node.body))
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), value=value):
            return _is_inert(value)
        case ast.Expr(ast.Constant()) | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
        case ast.Tuple(parts):
            return all(map(_is_inert, parts))
    return False


def _is_undecorated(node: ast.AST) -> bool:
    decorators = getattr(node, "decorator_list", [])
    return all(getattr(decorator, "id", "") in _PLAIN_DECORATORS for decorator in decorators)
