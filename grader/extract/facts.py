"""What one top-level statement binds, reads and changes, as far as its text shows."""

import ast
import re

from msgspec import Struct

from grader.extract.parsing import parse

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

_MUTATORS = re.compile(
    r"append(left)?|extend|insert|update|add|pop(item)?|remove|discard|sort|reverse|clear"
    r"|setdefault|fill|resize|fit|register"
)
_SETTERS = re.compile(r"seed|set.*|.*filter(warnings)?|use|chdir|register.*")


class Facts(Struct):
    binds: set[str] = set()
    reads: set[str] = set()  # global names, as the statement runs
    reads_later: set[str] = set()  # when its functions are called
    binds_later: set[str] = set()  # through `global`
    mutates: set[str] = set()  # as in x[0] = 1 and x.append(1)
    configures: set[str] = set()  # as in x.seed(0), now or later
    patches: set[str] = set()  # as in x.y = 1, now or later
    calls: set[str] = set()  # the last part of each name that is called
    chains: set[str] = set()  # dotted names with a global or imported root
    imports: set[tuple[str, str]] = set()  # global name, dotted origin
    aliases: set[tuple[str, str]] = set()  # global name, chain
    stars: list[str] = []


class _Scope(Struct):
    parent: "_Scope | None" = None
    kind: str = "module"
    is_deferred: bool = False
    names: set[str] = set()
    globals: set[str] = set()
    origins: dict[str, str] = {}  # of local imports and aliases

    def inner(self, kind: str) -> "_Scope":
        return _Scope(self, kind, self.is_deferred or kind == "function")

    def owner(self, name: str) -> "_Scope | None":
        """The scope that a name read here is local to, or None for a global."""
        scope = self
        while scope.parent and name not in scope.globals:
            if name in scope.names and scope.kind != "class":
                return scope
            scope = scope.parent
        return None


def facts_of(node: ast.stmt) -> Facts:
    return _Survey(node).facts


def guess_facts(source: str) -> Facts:
    """The names that a statement with a syntax error was meant to bind."""
    if found := re.match(r"(?i)(?:@.*\n)*\s*(?:async\s+)?(?:def|class)\s+(\w+)", source):
        return Facts(binds={found[1]})
    found = re.match(r"\s*([\w, ]+)[=＝]", source) or re.search(r"\bimport\b(.*)", source)
    return Facts(binds=set(re.findall(r"\w+", found[1])) if found else set())


def chain_of(node: ast.AST) -> str:
    """The dotted name that an expression spells, or "". A leading `:` marks a module's name."""
    parts: list[str] = []
    while True:
        match node:
            case ast.Attribute(inner, str(name)) | ast.Call(
                ast.Name("getattr"), [inner, ast.Constant(str(name)), *_]
            ):
                parts.append(name)
                node = inner
            case ast.Call(
                ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(module)), *_],
            ):
                return ".".join([f":{module}", *reversed(parts)])
            case ast.Name(name):
                return ".".join([name, *reversed(parts)])
            case _:
                return ""


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


class _Survey:
    """Walks with a stack of its own, since a long sum is deeper than Python's recursion limit."""

    def __init__(self, statement: ast.stmt) -> None:
        self.facts = Facts()
        self._loads: list[tuple[str, _Scope]] = []
        self._changes: list[tuple[str, _Scope]] = []
        self._stack: list[tuple[ast.AST, _Scope]] = [(statement, _Scope())]
        while self._stack:
            self._visit(*self._stack.pop())
        for chain, scope in self._loads:
            self._resolve(chain, scope)
        self.facts.mutates = {
            name for name, scope in self._changes if not (scope.is_deferred or scope.owner(name))
        }

    def _push(self, scope: _Scope, *nodes: ast.AST | None) -> None:
        self._stack.extend((node, scope) for node in reversed(nodes) if node)

    def _visit(self, node: ast.AST, scope: _Scope) -> None:
        match node:
            case ast.Constant():
                pass
            case ast.Name(name, ast.Store() | ast.Del()):
                self._bind(name, scope)
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) if name := chain_of(node):
                self._loads.append((name, scope))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._visit_function(node, scope)
            case ast.ClassDef():
                self._bind(node.name, scope)
                self._push(scope, *node.decorator_list, *node.bases, *node.keywords)
                self._push(scope.inner("class"), *node.body)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self._push(scope, node.generators[0].iter)
                parts = [p for p in ast.iter_child_nodes(node) if p is not node.generators[0]]
                first = node.generators[0]
                self._push(scope.inner("comprehension"), first.target, *first.ifs, *parts)
            case ast.Import() | ast.ImportFrom():
                self._visit_import(node, scope)
            case ast.AnnAssign(value=None, target=ast.Name()) if scope.kind == "module":
                pass
            case _:
                self._note(node, scope)
                self._push(scope, *ast.iter_child_nodes(node))

    def _visit_function(self, node: Function | ast.Lambda, scope: _Scope) -> None:
        given = node.args
        listed = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]
        parameters = [parameter for parameter in listed if parameter]
        inner = scope.inner("function")
        inner.names.update(parameter.arg for parameter in parameters)
        self._push(scope, *given.defaults, *given.kw_defaults, *(p.annotation for p in parameters))
        if isinstance(node, ast.Lambda):
            self._push(inner, node.body)
        else:
            self._bind(node.name, scope)
            self._push(scope, *node.decorator_list, node.returns)
            self._push(inner, *node.body)

    def _visit_import(self, node: ast.Import | ast.ImportFrom, scope: _Scope) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                origin = alias.name if alias.asname else name
            else:
                name = alias.asname or alias.name
                origin = f"{node.module}.{alias.name}" if node.module else alias.name
            if name == "*":
                self.facts.stars.append(origin.removesuffix(".*"))
                continue
            self._bind(name, scope)
            if scope.kind == "function" and name not in scope.globals:
                scope.origins[name] = f":{origin}"
            else:
                self.facts.imports.add((name, origin))

    def _note(self, node: ast.AST, scope: _Scope) -> None:
        match node:
            case ast.Global(names):
                scope.globals.update(names)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                self._bind(name, scope)
            case ast.MatchStar(str(name)) | ast.MatchMapping(rest=str(name)):
                self._bind(name, scope)
            case ast.NamedExpr(ast.Name(name)):
                while scope.kind == "comprehension" and scope.parent:
                    scope.globals.add(name)
                    scope = scope.parent
                self._bind(name, scope)
            case ast.AugAssign(ast.Name(name)):
                self._loads.append((name, scope))
            case ast.Assign([ast.Name(name)], value) if chain := chain_of(value):
                if scope.kind == "module":
                    self.facts.aliases.add((name, chain))
                else:
                    scope.origins[name] = chain
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                self._changes.append((_root(node), scope))
                if chain_of(node.value) != "self":
                    self.facts.patches.add(_root(node))
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                self._changes.append((_root(node), scope))
                self.facts.configures.add(_root(node))
            case ast.Call():
                self._note_call(node, scope)

    def _note_call(self, call: ast.Call, scope: _Scope) -> None:
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        self.facts.calls.add(name)
        if chain := chain_of(call):
            self._loads.append((chain, scope))
        is_method = isinstance(call.func, ast.Attribute)
        in_place = any(keyword.arg == "inplace" for keyword in call.keywords)
        if is_method and (in_place or _MUTATORS.fullmatch(name)):
            self._changes.append((_root(call), scope))
        if _SETTERS.fullmatch(name) or chain_of(call.func).startswith("sys.path."):
            self.facts.configures.add(_root(call))
        match call:
            case ast.Call(ast.Name("exec" | "eval"), [ast.Constant(str(code)), *_]):
                if isinstance(tree := parse(code), ast.Module):
                    self._push(scope, *tree.body)

    def _bind(self, name: str, scope: _Scope) -> None:
        if scope.kind == "module" or (name in scope.globals and scope.kind != "comprehension"):
            (self.facts.binds_later if scope.is_deferred else self.facts.binds).add(name)
        else:
            scope.names.add(name)

    def _resolve(self, chain: str, scope: _Scope) -> None:
        for _ in range(5):  # through local imports and aliases, which may form a loop
            root, dot, rest = chain.partition(".")
            if not (owner := scope.owner(root)):
                self.facts.chains.add(chain)
                if not root.startswith(":"):
                    (self.facts.reads_later if scope.is_deferred else self.facts.reads).add(root)
                return
            if root not in owner.origins:
                return
            chain = owner.origins[root] + dot + rest
