"""Small wrong edits of a reference solution, which a sound suite notices."""

import ast
import copy
from collections import Counter
from collections.abc import Collection, Iterator

OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
OPPOSITES = {"min": "max", "argmin": "argmax", "any": "all", "floor": "ceil", "lower": "upper"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
FORGETTABLE = {"abs", "round", "sorted", "reversed", "sqrt"}
LABEL_WIDTH = 60


def mutants(reference: str, stub: str, lent: Collection[str] = ()) -> dict[str, str]:
    """Each mutant's source, by a label that edits elsewhere in the file do not change.

    What the stub gives and what the judge lends is not the student's work, and is left alone.
    """
    tree = ast.parse(reference)
    given = {ast.unparse(statement) for statement in ast.parse(stub).body}
    own = [
        statement
        for statement in tree.body
        if ast.unparse(statement) not in given
        and getattr(statement, "name", None) not in lent
        and not (isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test))
    ]
    found, seen = {}, Counter[str]()
    for statement in own:
        for scope, parent, node in list(_walk(statement, tree, "")):
            context = parent if isinstance(node, ast.Constant) else node
            for edit in _edits(node):
                before = _shorten(context)
                _swap(parent, node, edit)
                after = _shorten(edit if context is node else context)
                source = ast.unparse(tree)
                _swap(parent, edit, node)
                label = f"{scope or 'top level'}: {before} -> {after}"
                seen[label] += 1
                found[label if seen[label] == 1 else f"{label} #{seen[label]}"] = source
    return found


def _walk(node: ast.AST, parent: ast.AST, scope: str) -> Iterator[tuple[str, ast.AST, ast.AST]]:
    yield scope, parent, node
    children: Collection[ast.AST] = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        scope, children = f"{scope}.{node.name}".lstrip("."), node.body
    elif isinstance(node, ast.Raise | ast.Assert):
        children = []  # the wording of a message is free
    elif isinstance(node, ast.AnnAssign):
        children = [node.value] if node.value else []
    for child in children:
        if not (isinstance(child, ast.keyword) and child.arg == "strict"):  # zip's self-check
            yield from _walk(child, node, scope)


def _edits(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(op), ()))
        case ast.Compare(ops=ops):
            for at, comparison in enumerate(ops):
                for other in OPERATORS[type(comparison)]:
                    yield _with(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.UnaryOp(op=ast.Not() | ast.USub() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            if name in OPPOSITES:
                field = "id" if isinstance(node.func, ast.Name) else "attr"
                yield _with(node, func=_with(node.func, **{field: OPPOSITES[name]}))
            elif name in FORGETTABLE and node.args:
                is_method = isinstance(node.func, ast.Attribute) and len(node.args) == 1
                if not (name == "round" and is_method):
                    yield node.args[0]
        case ast.Expr(value=ast.Call()) | ast.Raise() | ast.Break() | ast.Continue():
            yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    edited = copy.copy(node)
    vars(edited).update(fields)
    return edited


def _swap(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list) and old in value:
            value[value.index(old)] = new


def _shorten(node: ast.AST) -> str:
    """One line of code, with `...` for its longest operands if it is long."""
    node = copy.deepcopy(node)
    operands = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    for operand in sorted(operands, key=lambda child: -len(ast.unparse(child))):
        if len(ast.unparse(node)) > LABEL_WIDTH and len(ast.unparse(operand)) > LABEL_WIDTH / 3:
            _swap(node, operand, ast.Constant(...))
    return ast.unparse(node).splitlines()[0]
