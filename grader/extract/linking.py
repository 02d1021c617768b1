"""Follow a slice through the student's own modules, down to the libraries that it reaches."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module

from grader.extract.accidents import Judgement
from grader.extract.facts import chain_of
from grader.extract.model import Statement
from grader.extract.slicing import BUILTINS, Slice
from grader.extract.steps import Module, Step

# The judge asks these which names a star brings in. They are cheap to import, and change nothing.
_KNOWN_STARS = {"math", "cmath", "statistics", "collections", "itertools", "functools", "random"}
_KNOWN_STARS |= {"operator", "heapq", "numpy", "numpy.linalg", "numpy.random"}


class Linked:
    """A slice of the main document, and of every module of the student's that it imports."""

    def __init__(
        self, judgement: Judgement, names: tuple[str, ...], *, mend: bool, also: Iterable[Step] = ()
    ) -> None:
        """With no names, the whole document is the answer."""
        self._judgement, self._mend = judgement, mend
        self._set_aside = judgement.accidents if mend else lambda module, name: set[Step]()
        self.main = Slice(judgement.main, self._set_aside)
        self.slices = {judgement.main: self.main}
        self._demands: dict[Module, set[str]] = {judgement.main: set()}
        queue = [(judgement.main, set(names))]
        self.main.take(also if names else judgement.main.steps)
        for module, wanted in queue:
            if module in self._demands and wanted <= self._demands[module] and queue[1:]:
                continue
            self._demands.setdefault(module, set()).update(wanted)
            part = self.slices.setdefault(module, Slice(module, self._set_aside))
            part.grow(sorted(wanted))
            part.own_stars |= set(self._own_stars(part))
            part.take(part.own_stars)
            queue += self._imports(part).items()

    def _resolve(self, dotted: str, module: Module) -> tuple[Module, str] | None:
        return self._judgement.library.resolve(dotted, module, self._judgement.main)

    def _own_stars(self, part: Slice) -> Iterator[Step]:
        """Star imports that replace a needed name, such as a stub's, with the student's own."""
        for name in sorted(part.names) if self._judgement.own_stars(part.module) else ():
            binders = self._judgement.binders(part.module, name)
            if binders and binders[-1][0].facts.stars and binders[-1][1]:
                yield binders[-1][0]

    def _imports(self, part: Slice) -> dict[Module, set[str]]:
        """The names that a slice takes from each of the student's modules."""
        wanted: dict[Module, set[str]] = {}
        stars = {star for step in part.steps for star in step.facts.stars}
        origins = {origin for step in part.steps for _, origin in step.facts.imports}
        for origin in sorted(origins | {f"{star}.{name}" for star in stars for name in part.names}):
            if found := self._resolve(origin, part.module):
                wanted.setdefault(found[0], set()).update(found[1:] if found[1] else ())
        for dotted in sorted(self._dotted(part, part.steps)):
            if found := self._resolve(dotted, part.module):
                module, name = found
                wanted.setdefault(module, set()).update([name] if name else module.binders)
        return wanted

    def _dotted(self, part: Slice, steps: Iterable[Step]) -> set[str]:
        """What these steps and the slice's own demands read, with imports and aliases resolved."""
        steps = list(steps)
        meanings: dict[str, set[str]] = {}
        for step in steps:
            pairs = [*step.facts.aliases, *((n, f":{o}") for n, o in step.facts.imports)]
            for name, meaning in pairs:
                if step not in part.set_aside.get(name, ()):
                    meanings.setdefault(name, set()).add(meaning)
        chains = {chain for step in steps for chain in step.facts.chains}
        chains |= self._demands[part.module]
        missing, dotted = part.missing | self._replaced(part) | self._shadowed(part, steps), set()
        for _ in range(5):  # aliases of aliases, which may form a loop
            split = [chain.partition(".") for chain in chains]
            dotted |= {"".join(parts)[1:] for parts in split if parts[0].startswith(":")}
            for root, dot, rest in split:
                if root in missing:
                    dotted |= {name + dot + rest for name in self._unbound(root, part)}
            chains = {m + dot + rest for root, dot, rest in split for m in meanings.get(root, ())}
        return dotted

    def _replaced(self, part: Slice) -> set[str]:
        """The asked names that a later star import may replace, when nothing is mended."""
        last = max((step.index for step in part.module.starred if not self._mend), default=0)
        asked = self._demands[part.module]
        return {name for name in asked if any(s.index < last for s in part.answer(name)[-1:])}

    def _shadowed(self, part: Slice, steps: list[Step]) -> set[str]:
        """Built-ins that are called, though a variable takes their name, as in `max = max(xs)`."""
        binders = part.module.binders
        variables = {
            name
            for name in part.names & BUILTINS & binders.keys()
            if binders[name] and (not part.answer(name) or name in binders[name][0].facts.reads)
        }
        trees = (step.node for step in steps if step.node and step.facts.calls & variables)
        calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
        return variables & {chain_of(call.func) for call in calls}

    def _unbound(self, name: str, part: Slice) -> list[str]:
        """Where a name that nothing binds may come from."""
        unknown = []
        for star in part.module.stars:
            library = "numpy" if star == "pylab" else star
            if found := self._resolve(f"{star}.{name}", part.module):
                if name in found[0].binders:
                    return [f"{star}.{name}"]
            elif library in _KNOWN_STARS:
                module = import_module(library)
                if name in getattr(module, "__all__", vars(module)):
                    return [f"{library}.{name}"]
            else:
                unknown.append(f"{star}.{name}")
        return [f"builtins.{name}"] if name in BUILTINS else unknown

    def uses(self, given: set[str]) -> frozenset[str]:
        """Library and built-in names. How the `given` data was made is no part of the answer."""
        used = set()
        for part in self.slices.values():
            steps = [
                step
                for step in part.steps - part.settings
                if step.facts.imports or not _only_changes(step, given)
            ]
            dotted = self._dotted(part, steps)
            used |= {name for name in dotted if not self._is_own(name, part.module)}
        return frozenset(name.removeprefix("builtins.") for name in used)

    def _is_own(self, dotted: str, module: Module) -> bool:
        """A file named like an installed library does not hide the use of that library."""
        package = dotted.partition(".")[0]
        return package not in sys.modules and self._resolve(dotted, module) is not None

    def imports_own_module(self, steps: list[Step]) -> bool:
        origins = {origin for step in steps for _, origin in step.facts.imports}
        origins |= {star for step in steps for star in step.facts.stars}
        return any(self._resolve(origin, self._judgement.main) for origin in origins)

    def is_exact(self) -> bool:
        main = self._judgement.main
        if main.written and len(self.slices) > 1:
            return False
        skipped = [step for step in main.steps if step not in self.main.steps]
        if self.imports_own_module(skipped):
            return False
        touched, _ = main.reach(skipped)
        holds_state = any(
            not step.is_inert or step.facts.binds_later
            for part in self.slices.values()
            if part is not self.main
            for step in part.steps
        )
        if holds_state and touched & self.main.names:
            return False
        return all(part.is_exact() for part in self.slices.values())

    def trimmed(self) -> dict[str, bytes]:
        """Each imported module with only its needed statements, on their own lines."""
        return {
            module.name: joined(s.statement for s in part.in_place() if s.node).encode()
            for module, part in self.slices.items()
            if part is not self.main
        }


def _only_changes(step: Step, names: set[str]) -> bool:
    changed = step.facts.binds | step.facts.mutates
    return bool(changed) and changed <= names


def joined(statements: Iterable[Statement]) -> str:
    """Statements of one cell as one text, each on the line that it came from."""
    lines: list[str] = []
    for statement in statements:
        lines += [""] * (statement.line - 1 - len(lines))
        own = statement.source.split("\n")
        if len(lines) == statement.line and not statement.folded:
            own[0] = f"{lines.pop()}; {own[0]}"
        lines += own
    return "\n".join(lines) + "\n"
