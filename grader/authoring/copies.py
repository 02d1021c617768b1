"""Finds checks that look at a test's own object in the belief that student code could change it."""

import ast
import re
from collections.abc import Iterator


def checks_of_copies(source: str) -> Iterator[int]:
    """Line numbers, as of `student.f(xs); assert xs == before`."""
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef) and function.name.startswith("test"):
            yield from _in_test(function)


def _in_test(test: ast.FunctionDef) -> Iterator[int]:
    influenced = _influenced(test)
    passed = {  # with the line of the first call
        argument.id: line
        for line, argument in sorted(_arguments(test), key=lambda found: -found[0])
        if isinstance(argument, ast.Name) and argument.id not in influenced
    }
    for line, sides, by_identity in _comparisons(test):
        is_copied = any(passed.get(_subject(side), line + 1) <= line for side in sides)
        if is_copied and (by_identity or not any(_names(side) & influenced for side in sides)):
            yield line


def _arguments(test: ast.FunctionDef) -> Iterator[tuple[int, ast.expr]]:
    for call in ast.walk(test):
        if isinstance(call, ast.Call) and "student" in _names(call.func):
            for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
                yield call.lineno, argument


def _influenced(test: ast.FunctionDef) -> set[str]:
    """Names that may hold what the student made: fixtures, what callbacks use, and what follows."""
    parametrized = re.findall(r"\w+", " ".join(map(ast.unparse, test.decorator_list)))
    names = {argument.arg for argument in test.args.args} - {"rng", "reference", *parametrized}
    bindings = []
    for node in ast.walk(test):
        match node:
            case (
                ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr() | ast.withitem()
            ):
                bindings.append((_names(node), _names(node, ast.Store)))
            case ast.For() | ast.comprehension():
                bindings.append((_names(node.iter), _names(node.target, ast.Store)))
            case ast.Attribute(value=ast.Name(id=name), attr="append" | "extend" | "add"):
                names.add(name)
    for _ in bindings:
        names = names.union(*(bound for used, bound in bindings if used & names))
    return names


def _comparisons(test: ast.FunctionDef) -> Iterator[tuple[int, list[ast.expr], bool]]:
    for node in ast.walk(test):
        match node:
            case ast.Assert(test=ast.Compare(left=left, ops=[operator], comparators=[right])):
                by_identity = isinstance(operator, ast.IsNot) and not isinstance(
                    right, ast.Constant
                )
                yield node.lineno, [left, right], by_identity
            case ast.Call(func=ast.Attribute(value=left, attr="equals"), args=[right]):
                yield node.lineno, [left, right], False
            case ast.Call(args=[left, right, *_]) if ast.unparse(node.func).endswith(
                ("_equal", "allclose")
            ):
                yield node.lineno, [left, right], False


def _subject(side: ast.expr) -> str:
    """`xs`, in `xs`, `xs[0]`, `len(xs)`, `xs.shape` and `xs.tolist()`."""
    match side:
        case ast.Name(id=name):
            return name
        case (
            ast.Subscript(value=inner)
            | ast.Call(func=ast.Name(id="len" | "list"), args=[inner])
            | ast.Call(func=ast.Attribute(value=inner, attr="tolist"))
            | ast.Attribute(value=inner, attr="shape" | "columns")
        ):
            return _subject(inner)
    return ""


def _names(node: ast.AST, use: type[ast.expr_context] = ast.Load) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
