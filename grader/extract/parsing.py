"""Split a cell into top-level statements, so that a syntax error costs only its own."""

import ast
import re
import warnings
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from grader.extract import magics
from grader.extract.advice import advise_on_syntax
from grader.extract.model import Cell, Statement
from grader.result import Error

_MAX_RESCANS = 30  # of one cell, after brackets or quotes left open; keeps the time linear

_TOKEN = re.compile(
    r"""\#.*|\\\n|[][(){}\n]
    |\"\"\"(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:\"\"\")?
    |'''(?:[^'\\]++|\\[\s\S]?|'(?!''))*+(?:''')?
    |"(?:[^"\\\n]++|\\[\s\S])*+"?
    |'(?:[^'\\\n]++|\\[\s\S])*+'?""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"(def|class|import) ")
_FRESH_START = re.compile(r"\n(?=(?:def|class|import|from|for) |@\w|\w[\w., ]{0,80}(?:= |=\w|\())")
_COMMENT_LINE = re.compile(r"[ \t]*(#.*)?\n")
_INNER_LINE = re.compile(r"[\s#\u200b]")
_CLAUSE = re.compile(r"(else|elif|except|finally)\b")
_BLOCK = re.compile(r"\s|(async|def|class|if|for|while|try|with|match)\b|.*[:：]\s*$")


class Parsed(Struct, frozen=True):
    statement: Statement
    node: ast.stmt | None  # None after a syntax error
    writes: tuple[str, str, bool] | None = None  # %%writefile: path, text, whether it appends
    is_trial: bool = False  # under %%timeit, whose names Jupyter throws away


def parse(source: str) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        return error
    except (MemoryError, RecursionError, ValueError) as error:
        return SyntaxError(str(error) or "too deeply nested")


def parse_cell(cell: Cell) -> Iterator[Parsed]:
    if cell.number is None:
        return _parse_python(cell, magics.restore_export(cell.source), 1)
    return _parse_magic_cell(cell, *magics.cell_magic(cell.source))


def _parse_magic_cell(cell: Cell, magic: str, arguments: str, body: str) -> Iterator[Parsed]:
    if not magic or magic in magics.WRAPPERS:
        for parsed in _parse_python(cell, body, 1):
            yield replace(parsed, is_trial=True) if magic == "timeit" else parsed
    elif magic in ("writefile", "file") and (path := next(magics.paths(arguments), None)):
        appends = bool({"-a", "--append"} & set(arguments.split()))
        text = body.removeprefix("\n").removesuffix("\n") + "\n"
        source = (
            f"__import__('io').open({path!r}, {'a' if appends else 'w'!r}, encoding='utf-8')"
            f".write({text!r}); __import__('importlib').invalidate_caches()"
        )
        yield Parsed(Statement(cell, 1, source), ast.Pass(), (path, text, appends))


def _parse_python(cell: Cell, source: str, line: int) -> Iterator[Parsed]:
    tree = parse(source)
    if isinstance(tree, ast.Module):
        return _split(cell, source, line, tree)
    return _recover(cell, magics.unpaste(source), line)


def _split(cell: Cell, source: str, line: int, tree: ast.Module) -> Iterator[Parsed]:
    lines = source.encode().split(b"\n")  # columns count bytes
    for node in tree.body:
        first = first_line(node)
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        own[0] = own[0][node.col_offset :]
        statement = Statement(cell, line + first - 1, b"\n".join(own).decode())
        if isinstance(node, ast.Expr | ast.Assign) and magics.magic_call(node.value):
            yield from _unwrap(Parsed(statement, node), node)
        else:
            yield Parsed(statement, node)


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _unwrap(call: Parsed, node: ast.Expr | ast.Assign) -> Iterator[Parsed]:
    """The Python inside a magic that a notebook's download has turned into a call."""
    cell, line = call.statement.cell, call.statement.line
    match magics.magic_call(node.value):
        case ("run_cell_magic", magic, arguments, body):
            for inner in _parse_magic_cell(cell, magic, arguments, body):
                error = inner.statement.syntax_error
                error = error and Error(
                    kind=error.kind,
                    message=error.message,
                    frames=(cell.locate(line),),
                    advice=error.advice,
                )
                folded = replace(inner.statement, line=line, folded=True, syntax_error=error)
                yield replace(inner, statement=folded)
        case _:
            python = magics.unwrap(node)
            yield from [call] if python == ast.unparse(node) else _parse_python(cell, python, line)


def _recover(cell: Cell, source: str, line: int) -> Iterator[Parsed]:
    start, rescans = 0, 0
    while start < len(source):
        end, text = _next_statement(source, start)
        tree = parse(text)
        if isinstance(tree, ast.Module):
            yield from _split(cell, text, line, tree)
        else:
            fresh = _FRESH_START.search(source, _past_decorators(source, start), end)
            if fresh and rescans < _MAX_RESCANS:
                end, rescans = fresh.end(), rescans + 1
                text = source[start:end]
            yield Parsed(Statement(cell, line, text, syntax_error=_explain(tree, cell, line)), None)
        line += source.count("\n", start, end)
        start = end


def _past_decorators(source: str, start: int) -> int:
    while re.match(r"@\w", source[start : start + 2]):
        start = _logical_line_end(source, start)
        while comment := _COMMENT_LINE.match(source, start):
            start = comment.end()
    return start


def _next_statement(source: str, start: int) -> tuple[int, str]:
    """Where the statement at `start` ends, and its text with IPython's syntax replaced."""
    lines: list[str] = []
    end, header = start, _past_decorators(source, start)
    takes_clauses = not _DEFINITION.match(source, header)
    while end < len(source):
        if escape := magics.ESCAPE.match(source, end):
            after, text = escape.end() + 1, magics.plain_line(escape) + "\n"
        else:
            after = _logical_line_end(source, end)
            text = source[end:after]
        continues = _INNER_LINE.match(source, end) or (takes_clauses and _CLAUSE.match(text))
        if end > header and not continues:
            break
        lines.append(text)
        is_simple = end == header and (not text.strip() or not _BLOCK.match(text))
        end = after
        if is_simple:
            break
    return end, "".join(lines)


def _logical_line_end(source: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(source, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and (depth <= 0 or _DEFINITION.match(source, token.end())):
            return token.end()
    return len(source)


def _explain(error: SyntaxError, cell: Cell, line: int) -> Error:
    where = cell.locate(line + (error.lineno or 1) - 1)
    message = re.sub(r"(?<=line )\d+", lambda n: str(line + int(n[0]) - 1), error.msg)
    advice = advise_on_syntax(error, cell.lines[where.line - 1][:500])
    return Error(kind=type(error).__name__, message=message, frames=(where,), advice=advice)
