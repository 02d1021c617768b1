"""Finds checks that everyone would pass. pytest only warns, and a warning is easily lost."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from grader.course.settings import read_text
from grader.errors import CourseError
from grader.language import say

_SUSPECT = re.compile(r"\breturn\b|\bassert\s*\(")  # most suites need no parsing


def refuse_vacuous_checks(suite: Path) -> None:
    source = read_text(suite)
    for line in _lines(ast.parse(source), "suite") if _SUSPECT.search(source) else ():
        raise CourseError(
            say(
                '{path}, line {line}: this checks nothing. Write `assert a == b, "why"`, with no '
                "`return` and no brackets around both parts.",
                path=suite,
                line=line,
            )
        )


def _lines(node: ast.AST, place: Literal["suite", "test", "helper"]) -> Iterator[int]:
    match node:
        case ast.Assert(ast.Tuple([_, *_])):
            yield node.lineno
        case ast.Return(value) if place == "test" and value and ast.unparse(value) != "None":
            yield node.lineno
        case ast.FunctionDef(name, decorator_list=decorators) if place == "suite":
            is_fixture = any("fixture" in ast.unparse(one).partition("(")[0] for one in decorators)
            place = "test" if name.startswith("test") and not is_fixture else "helper"
        case ast.ClassDef(name) if name.startswith("Test"):
            pass
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            place = "helper"
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _lines(child, place)
