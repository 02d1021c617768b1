"""Tell a student's answer from a stub, and from what overwrites the answer by accident."""

import ast
import builtins
from functools import cache

from grader.extract.facts import Definition, Function, chain_of
from grader.extract.library import Library
from grader.extract.parsing import parse
from grader.extract.steps import Module, Step


class Stub:
    """The file that an exercise starts from."""

    def __init__(self, source: str) -> None:
        tree = parse(source)
        body = tree.body if isinstance(tree, ast.Module) else []
        self.definitions = {node.name: node for node in body if isinstance(node, Definition)}
        self.variables = {
            target.id: node
            for node in body
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name)
        }

    def is_untouched(self, name: str, node: ast.stmt | None) -> bool:
        if isinstance(node, Definition):
            original = self.definitions.get(name)
            return _is_blank(node) or (original is not None and _same(_code(node), _code(original)))
        match node:
            case ast.Assign(value=ast.Constant(value)) if name in self.variables:
                return value in (None, ...) or _same([node], [self.variables[name]])
        return False


stub_of = cache(Stub)


class Judgement:
    """Sorts the steps that bind a name, looking through imports of the student's own modules."""

    def __init__(self, library: Library, main: Module, stub: Stub) -> None:
        self.library, self.main, self.stub = library, main, stub
        self._own_stars: dict[Module, list[Step]] = {}

    def own_stars(self, module: Module) -> list[Step]:
        """The last star import from each of the student's own modules."""
        if module not in self._own_stars:
            last = {star: step for step in module.starred for star in step.facts.stars}
            own = (star for star in last if self.library.resolve(star, module, self.main))
            self._own_stars[module] = [last[star] for star in own]
        return self._own_stars[module]

    def binders(self, module: Module, name: str, depth: int = 0) -> list[tuple[Step, bool]]:
        """Each step that binds a name, and whether it gives more than a stub."""
        found = []
        steps = {*module.binders.get(name, ()), *self.own_stars(module)}
        for step in sorted(steps, key=lambda step: step.index):
            origins = [origin for bound, origin in step.facts.imports if bound == name]
            origins += [f"{star}.{name}" for star in step.facts.stars]
            sources = [self.library.resolve(origin, module, self.main) for origin in origins]
            inner = [
                is_real
                for source in sources
                if source and depth < 4  # modules may import each other
                for _, is_real in self.binders(*source, depth + 1)
            ]
            if inner or name in step.facts.binds:
                untouched = self.stub.is_untouched(name, step.node)
                found.append((step, any(inner) if inner else not untouched))
        return found

    def accidents(self, module: Module, name: str) -> set[Step]:
        """What binds a name after its last real definition without being another attempt."""
        if name in vars(builtins) and name in module.called_later:  # as after `sum = 0`
            own = module.binders.get(name, ())
            if not any(step.is_import or self.is_definition(module, name, step) for step in own):
                return set(own)
        if len(module.binders.get(name, ())) + len(self.own_stars(module)) < 2:
            return set()
        binders = self.binders(module, name)
        real = [step for step, is_real in binders if is_real and step.node]
        answers = [step for step in real if self.is_definition(module, name, step)]
        if not answers or name in self.stub.variables:
            stubs = {step for step, is_real in binders if not is_real}
            return {step for step in stubs if real and step.index > real[0].index}
        return {
            step
            for step, is_real in binders
            if step.index > answers[-1].index
            and step.node
            and not (is_real and _wraps(name, step.node))
        }

    def is_definition(self, module: Module, name: str, step: Step) -> bool:
        if step.is_import:
            origins = [*step.facts.stars, *(o for bound, o in step.facts.imports if bound == name)]
            return any(self.library.resolve(origin, module, self.main) for origin in origins)
        match step.node:
            case ast.Assign(value=ast.Lambda()):
                return True
            case ast.Assign(value=ast.Name(other)):
                return any(isinstance(s.node, Definition) for s in module.binders.get(other, ()))
            case ast.Assign() | ast.Expr() | None:
                return False
        return any(isinstance(n, Definition) and n.name == name for n in ast.walk(step.node))


def _wraps(name: str, node: ast.stmt) -> bool:
    """As in `f = np.vectorize(f)`."""
    match node:
        case ast.Assign([ast.Name()], ast.Call(_, arguments)):
            return any(chain_of(argument) == name for argument in arguments)
    return False


def _code(node: Definition) -> list[ast.stmt]:
    return [
        part
        for part in node.body
        if not (isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))
    ]


def _same(ours: list[ast.stmt], theirs: list[ast.stmt]) -> bool:
    if list(map(type, ours)) != list(map(type, theirs)):
        return False  # the usual case, without the cost of a dump
    try:
        return list(map(ast.dump, ours)) == list(map(ast.dump, theirs))
    except RecursionError:
        return False


def _is_blank(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Return(None | ast.Constant(None)):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
        case ast.ClassDef():
            return not node.bases and all(map(_is_blank, _code(node)))
    # Code left under `raise NotImplementedError` is an attempt, and is reported as one.
    return isinstance(node, Function) and all(map(_is_blank, _code(node)))
