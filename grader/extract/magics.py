"""IPython's syntax, turned into plain Python without moving any line.

IPython takes 0.2 s to import, so its transformer is called only for lines that may hold Python.
"""

import ast
import re
import shlex
from collections.abc import Iterator
from functools import cache
from typing import Any

WRAPPERS = ("time", "timeit", "capture", "prun", "debug", "memit")
"""Cell magics whose body is Python for this notebook."""

ESCAPE = re.compile(
    r"[ \t]*(?:(?P<assigned>[\w.,() \t]{1,200}=[ \t]*)(?=!|%\w)|(?=[%!?])|(?=[\w.*]+\?\??[ \t]*$))"
    r"(?:\\\n|.)+",
    re.MULTILINE,
)
"""A whole magic, shell or help line, when matched at the start of a logical line."""

_HOLDS_PYTHON = r"%(time|prun|run|pylab|cd)\b"
_PASTED = r"\A\s*?^([ \t]+[^\s#]|>>>|In \[\d+\]:)"

_CELL_MAGIC = re.compile(r"\s*%(?:%(\w+)|(md|sql|sh|scala|r)(?=\s*\n))(.*)")  # Databricks has one %
_COMMENTED_CELL = re.compile(
    rf"(?:(?<=Python compatibility\.\n)# %%(?:{'|'.join(WRAPPERS)})\b.*"
    r"|^# MAGIC %(?:python|%?time|%capture)\b.*)(?:\n#.*)*",
    re.MULTILINE,
)
_PYLAB = (
    "import numpy; import numpy as np; import matplotlib; import matplotlib.pyplot as plt; "
    "from pylab import *"
)


@cache
def transformer() -> Any:
    from IPython.core.inputtransformer2 import TransformerManager

    return TransformerManager()  # type: ignore[no-untyped-call]


def cell_magic(source: str) -> tuple[str, str, str]:
    """A cell's magic, its arguments, and the cell with that line left blank."""
    if not (found := _CELL_MAGIC.match(source)):
        return "", "", source
    return found[1] or found[2], found[3], "\n" * found[0].count("\n") + source[found.end() :]


def restore_export(script: str) -> str:
    """Uncomment the Python that Colab, Databricks and jupytext comment out with its magic."""
    script = _COMMENTED_CELL.sub(lambda cell: re.sub(r"(?m)^#( MAGIC)? ?", "", cell[0]), script)
    if re.search(r"(?m)^# (%%( |$)|Commented out IPython magic)", script):
        return re.sub(r"(?m)^# (?=%(time|pylab) )", "", script)
    return script


def unpaste(source: str) -> str:
    """Without the prompts or the common indentation that come with pasted code."""
    if not re.match(_PASTED, source, re.MULTILINE):
        return source
    lines = [line + "\n" for line in source.split("\n")]
    count = len(lines)
    for clean in transformer().cleanup_transforms:
        lines = clean(lines)
    return "\n" * (count - len(lines)) + "".join(lines)


def plain_line(escape: re.Match[str]) -> str:
    """Python for a line that matched ESCAPE."""
    text = escape[0].lstrip(" \t")
    indent = escape[0].removesuffix(text)
    python = "pass" if indent else ""
    if escape["assigned"] or re.match(_HOLDS_PYTHON, text):
        try:
            python = unwrap(ast.parse(transformer().transform_cell(text)).body[0]) or python
        except (SyntaxError, ValueError, IndexError):
            return escape[0]
    return indent + python + "\n" * text.count("\n")


def magic_call(node: ast.AST | None) -> tuple[str, ...]:
    """The method and arguments of `get_ipython().method("...")`, as IPython writes its syntax."""
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments):
            words = [str(word.value) for word in arguments if isinstance(word, ast.Constant)]
            if method == "magic" and words:  # the form in downloads from before 2017
                return ("run_line_magic", *words[0].partition(" ")[::2])
            return (method, *words)
    return ()


def unwrap(node: ast.stmt) -> str:
    """One line of Python for a statement that calls a line magic; empty if it has no effect."""
    match node, magic_call(getattr(node, "value", None)):
        case ast.Assign(targets), ("run_line_magic", "time", code):
            return f"{ast.unparse(targets[0])} = {code}"
        case ast.Assign(), _:
            return ast.unparse(node)
        case _, ("run_line_magic", "time" | "prun", code):
            return re.sub(r"^\s*(-[\w-]+\s+)*", "", code)
        case _, ("run_line_magic", "pylab", _):
            return _PYLAB
        case _, ("run_line_magic", "cd", folder):
            return f"import os; os.chdir({next(paths(folder), '.')!r})"
        case _, ("run_line_magic", "run", _):
            return ast.unparse(node)  # replaced by the named file's statements
    return ""


def paths(arguments: str) -> Iterator[str]:
    """A magic's arguments without its options."""
    try:
        words = shlex.split(arguments.replace("\\", "/"))
    except ValueError:
        words = arguments.split()
    return (word for word in words if not word.startswith("-"))
