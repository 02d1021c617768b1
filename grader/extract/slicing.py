"""Choose the steps of one module that some names need, and judge whether the rest could matter."""

import ast
import builtins
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from grader.extract.facts import Definition, Function
from grader.extract.steps import Module, Step

BUILTINS = {*vars(builtins), "__file__", "display", "get_ipython", "exit", "quit"}

_SHARED_STATE = re.compile(
    r"open|Path|read.*|load.*|.*from(txt|file)|listdir|glob|exists|connect|getenv|get_option"
    r"|rand.*|shuffle|permutation|choices?|sample|normal|uniform|gauss|gc[af]|getcontext"
)
_ALWAYS_CONFIGURED = {"sys", "os", "warnings"}
_WIDENINGS = 6  # keeps the time linear; a slice that is still growing then is not trusted

SetAside = Callable[[Module, str], set[Step]]
"""The steps that bind a name by accident, after the student's answer."""


class Slice:
    def __init__(self, module: Module, set_aside: SetAside) -> None:
        self.module = module
        self.steps: set[Step] = set()
        self.settings: set[Step] = set()  # the steps that only prepare for the others
        self.own_stars: set[Step] = set()  # those that are meant to replace a name
        self.names: set[str] = set()
        self.set_aside: dict[str, set[Step]] = {}
        self._find_accidents = set_aside
        self._walked: set[tuple[str, Step]] = set()
        self._wanted: set[tuple[str, str]] = set()
        self._queue: list[Step] = []
        self._is_doubtful = False

    def grow(self, names: Iterable[str]) -> None:
        """Add what it takes to give these names their final values."""
        for name in names:
            self._want(name, "final")
        self._close()
        if self.missing:
            self._queue += self.module.starred
        self._close()
        needed = set(self.steps)
        self.take(list(self._settings()))
        self.settings |= self.steps - needed

    def take(self, steps: Iterable[Step]) -> None:
        self._queue += steps
        self._close()

    @property
    def missing(self) -> set[str]:
        """Needed names that no step binds in plain sight."""
        binders = self.module.binders
        return {name for name in self.names if not any(s.node for s in binders.get(name, ()))}

    def _close(self) -> None:
        while self._queue:
            step = self._queue.pop()
            if step in self.steps:
                continue
            self.steps.add(step)
            for name in step.facts.reads:
                self._want_before(name, step)
            for name in step.facts.reads_later:
                self._want(name, "final")

    def _want(self, name: str, when: str) -> None:
        """Add the steps behind a name's `final` value, or behind its value at `any` time."""
        queue = [name]
        for name in queue:
            if (name, when) in self._wanted:
                continue
            self._wanted.add((name, when))
            self.names.add(name)
            binders = self.module.binders.get(name, [])
            if when == "any":
                self._queue += binders
                queue += [read for step in binders for read in step.facts.reads_later]
            else:
                if accidents := self._find_accidents(self.module, name):
                    self.set_aside[name] = accidents
                self._walk_back(name, reversed([s for s in binders if s not in accidents]))
            if name not in self.module.imported:
                self._queue += self.module.mutators.get(name, ())
            if not binders or all(_is_placeholder(step) for step in binders):
                self._queue += self.module.setters.get(name, ())

    def _want_before(self, name: str, reader: Step) -> None:
        binders = self.module.binders.get(name, [])
        count = bisect_left(binders, reader.index, key=lambda step: step.index)
        if count in (0, len(binders)):  # with none above it, the cells were run out of order
            self._want(name, "final")
        self.names.add(name)
        earlier = (binders[position] for position in reversed(range(count)))
        for step in self._walk_back(name, earlier):
            for read in step.facts.reads_later if reader.facts.calls else ():
                self._want(read, "any")
        if ("", name) not in self._wanted and name not in self.module.imported:
            self._wanted.add(("", name))
            self._queue += self.module.mutators.get(name, ())

    def _walk_back(self, name: str, binders: Iterator[Step]) -> list[Step]:
        """Take binders back to one that replaces all before it; an assignment may fail to."""
        taken = []
        for step in binders:
            taken.append(step)
            if (name, step) in self._walked:
                break
            self._walked.add((name, step))
            self._queue.append(step)
            if _replaces(step):
                self._is_doubtful |= next(binders, None) is not None and step.may_fail
                break
        return taken

    def _packages(self, names: Iterable[str]) -> set[str]:
        imported = self.module.imported
        return {origin.partition(".")[0] for name in names for origin in imported.get(name, ())}

    def _settings(self) -> Iterator[Step]:
        """Short statements that set up the interpreter, or a library that the slice uses."""
        packages = self._packages(self.names) | _ALWAYS_CONFIGURED
        for step in self.module.steps:
            facts = step.facts
            if isinstance(step.node, ast.ImportFrom) and step.node.module == "__future__":
                yield step
            elif isinstance(step.node, ast.Expr | ast.Assign) and not facts.binds:
                is_local = any(name in self.module.binders and name not in self.module.imported
                               for name in facts.reads)  # fmt: skip
                if self._packages(facts.configures | facts.patches) & packages and not is_local:
                    yield step

    def in_place(self) -> list[Step]:
        return sorted(self.steps, key=lambda step: step.index)

    def ordered(self) -> list[Step]:
        """The steps from the top down, except that a name is bound before it is first read."""
        order: dict[Step, None] = {}
        opened: set[Step] = set()
        settled = set(BUILTINS)
        bound: set[str] = set()
        stack = self.in_place()[::-1]
        while stack:
            step = stack[-1]
            if step in opened:
                order.setdefault(stack.pop())
                bound |= step.facts.binds
            else:
                opened.add(step)
                early = set(self._unbound(step, bound, settled)) - opened
                stack += sorted(early, key=lambda other: -other.index)
        return [*order, *self._restorers()]

    def _unbound(self, step: Step, bound: set[str], settled: set[str]) -> Iterator[Step]:
        names = list(step.facts.reads)
        for name in names:
            if name not in settled:
                settled.add(name)
                binders = [s for s in self.module.binders.get(name, ()) if s in self.steps]
                if name not in bound:
                    yield from binders
                if not binders and "*" not in settled:
                    settled.add("*")
                    yield from (star for star in self.module.starred if star in self.steps)
                names += [read for binder in binders for read in binder.facts.reads_later]

    def _restorers(self) -> list[Step]:
        """Answers to run again, because a step that is needed for another name overwrites them."""
        names = {name for name, accidents in self.set_aside.items() if accidents & self.steps}
        return self.answers(names | self._under_a_star())

    def _under_a_star(self) -> set[str]:
        """Functions that a later `from library import *` may replace."""
        stars = (s for s in self.module.starred if s in self.steps and s not in self.own_stars)
        last = max((star.index for star in stars), default=0)
        return {
            name
            for name in self.names
            for step in self.answer(name)[-1:]
            if step in self.steps and step.index < last and isinstance(step.node, Function)
        }

    def answer(self, name: str) -> list[Step]:
        """The steps that bind a name on purpose."""
        accidents = self.set_aside.get(name, set())
        return [step for step in self.module.binders.get(name, ()) if step not in accidents]

    def answers(self, names: Iterable[str]) -> list[Step]:
        """The last such step for each name. A built-in has none."""
        return [step for name in sorted(names) for step in self.answer(name)[-1:]]

    def widen(self, *, whole_cells: bool) -> None:
        """Add the steps that handle the slice's state, in the hope of making it exact."""
        module = self.module
        for _ in range(_WIDENINGS):
            before = len(self.steps)
            self.take(step for step in module.readers(self._stateful()) if not step.is_inert)
            if whole_cells:  # any of their steps may fail, and so bring an earlier value back
                cells = {id(step.statement.cell) for step in self.steps}
                self.take(step for step in module.steps if id(step.statement.cell) in cells)
                self.take(step for name in self.names for step in module.binders.get(name, ()))
            self.grow(())
            if len(self.steps) == before:
                return
        self._is_doubtful = True

    def only_defines(self) -> bool:
        """Whether no step replaces or changes anything, so that leaving one out cannot help."""
        binders = self.module.binders
        touched, _ = self.module.reach(step for step in self.steps if not step.is_inert)
        return not (
            self.settings
            or self.module.starred
            or touched & self._stateful()
            or any(len(binders.get(name, ())) + (name in BUILTINS) > 1 for name in self.names)
        )

    def is_exact(self) -> bool:
        """Whether running the other steps too is known to make no difference, accidents aside."""
        kept = self.in_place()
        if self._is_doubtful or self._under_a_star() or self.ordered()[: len(kept)] != kept:
            return False
        if any(step.is_guarded or (step.is_dynamic and step.node) for step in kept):
            return False
        skipped = [step for step in self.module.steps if step not in self.steps]
        if self._imports_matter(skipped):
            return False
        active = [step for step in skipped if not step.is_inert]
        shares_state = any(_SHARED_STATE.fullmatch(c) for step in kept for c in step.facts.calls)
        if shares_state and (active or self.module.written):
            return False
        touched, reached = self.module.reach(active)
        packages = self._packages(self.names) | _ALWAYS_CONFIGURED
        interferes = any(self._may_interfere(step, packages) for step in reached)
        return not (interferes or touched & self._stateful())

    def _imports_matter(self, skipped: list[Step]) -> bool:
        """A star may replace a name, and `from a.b import c` makes `a.b` work after `import a`."""
        first = min((step.index for step in self.steps), default=0)
        loaded = {tuple(o.split(".")[:2]) for step in skipped for _, o in step.facts.imports}
        return any(step.facts.stars and step.index > first for step in skipped) or any(
            len(pair) == 2 for pair in loaded & self._submodules()
        )

    def _submodules(self) -> set[tuple[str, ...]]:
        """Each `package.attribute` that the slice reads, which may be a module yet to be loaded."""
        chains = (chain.split(".") for step in self.steps for chain in step.facts.chains)
        imported = self.module.imported
        return {(origin, *rest[:1]) for root, *rest in chains for origin in imported.get(root, ())}

    def _stateful(self) -> set[str]:
        changed = {name for step in self.steps for name in step.facts.binds_later}
        return changed | {
            name
            for step in self.steps
            if not step.is_inert or step.facts.patches or step.facts.binds_later
            for name in step.facts.binds
        }

    def _may_interfere(self, step: Step, packages: set[str]) -> bool:
        facts = step.facts
        aliased = {chain.partition(".")[0] for _, chain in facts.aliases}
        return bool(
            step.is_dynamic
            or (facts.stars and step not in self.steps)
            or facts.binds_later & self.names
            or any(name not in self.module.imported for name in facts.patches)
            or self._packages(facts.configures | facts.patches | facts.mutates | aliased) & packages
        )


def _replaces(step: Step) -> bool:
    """Whether a step binds its name afresh and can be trusted to succeed."""
    match step.node:
        case ast.Assign([ast.Name()]):
            return not step.facts.reads
    return isinstance(step.node, Definition)


def _is_placeholder(step: Step) -> bool:
    return isinstance(step.node, ast.Assign) and not step.facts.reads
