"""Parsing an author's Python files."""

import ast
from pathlib import Path

from grader.course.settings import read_text
from grader.errors import CourseError
from grader.language import say


def read_code(path: Path) -> str:
    """The text of a file that is known to parse."""
    source = read_text(path)
    try:
        ast.parse(source)
    except SyntaxError as error:
        raise CourseError(
            say("{path}, line {line}: {reason}.", path=path, line=error.lineno, reason=error.msg)
        ) from None
    return source
