"""Finding secret text in files that are about to go out.

This guards against an author's slips, such as an answer left in a stub or a copied test file.
Texts are compared without layout, so indenting code or commenting it out does not hide it.
"""

import ast
import re
from collections.abc import Iterator

from msgspec import Struct

from grader.authoring.folders import Files, read_tree
from grader.course import Course, Exercise
from grader.course.settings import read_code, read_text
from grader.language import Text, say

LAYOUT = re.compile(r"""\\[nrt]|>>>|[\s#'"`(),;\\\ufeff]""")
TELLING = 16  # fewer characters than these may turn up by chance


class Secret(Struct, frozen=True):
    origin: str
    pieces: tuple[str, ...]
    share: float = 0.75  # this much of an answer gives it away

    def is_in(self, text: str) -> bool:
        found = sum(len(piece) for piece in self.pieces if piece in text)
        return found >= max(TELLING, self.share * sum(map(len, self.pieces)))


def find_leaks(course: Course, files: Files) -> Iterator[Text]:
    """A message for each of `files` that holds something secret."""
    secrets = list(_whole_files(course))
    for exercise in course.exercises.values():
        yield from _solved_stub(exercise)
        secrets += [*_answers(exercise), *_hidden_tests(exercise)]
    texts = {name: content.decode(errors="replace") for name, content in files.items()}
    everything = _bare("\0".join(texts.values()))
    suspects = [secret for secret in secrets if secret.is_in(everything)]  # usually none
    for name, text in texts.items():
        bare = _bare(text) if suspects else ""
        if leaked := next((secret for secret in suspects if secret.is_in(bare)), None):
            yield say("{path} holds {origin}. Take it out.", path=name, origin=leaked.origin)
        elif name.endswith(".py") and re.search(r"^\s*(from|import) solutions\b", text, re.M):
            yield say("{path} imports from solutions/, which students lack.", path=name)


def _bare(text: str) -> str:
    return LAYOUT.sub("", text)


def _whole_files(course: Course) -> Iterator[Secret]:
    for name, content in read_tree(course.secret).items():
        item, _, rest = name.partition("/")
        # A copy of public data serves the reference, whose own text is looked for in pieces.
        is_public_data = (course.public / item / "data" / rest.removeprefix("data/")).is_file()
        if rest != f"{item}.py" and not is_public_data:
            yield Secret(f"solutions/{name}", (_bare(content.decode(errors="replace")),))


def _answers(exercise: Exercise) -> Iterator[Secret]:
    """What each right answer adds to the stub: one secret for each definition, one for the rest."""
    given = set(_pieces(read_code(exercise.stub)))
    for path in filter(lambda path: path.is_file(), (exercise.reference, *exercise.alternatives)):
        source = read_code(path)
        parts: dict[str, list[str]] = {}
        for statement in ast.parse(source).body:
            added = [piece for piece in _pieces(source, statement) if piece not in given]
            parts.setdefault(getattr(statement, "name", ""), []).extend(added)
        origin = path.relative_to(exercise.secret.parent.parent).as_posix()
        for name, pieces in parts.items():
            yield Secret(f"{origin}::{name}" if name else origin, tuple(pieces))


def _solved_stub(exercise: Exercise) -> Iterator[Text]:
    """A stub may hand out helpers and most of an answer, but not all of what is tested."""
    if not exercise.reference.is_file():
        return
    reference = read_code(exercise.reference)
    given = set(_pieces(read_code(exercise.stub)))
    suites = "\n".join(map(read_text, exercise.suites))
    parts: dict[str, set[str]] = {"": set(_pieces(reference))}
    for statement in ast.parse(reference).body:
        name = getattr(statement, "name", "")
        if name in exercise.names and re.search(rf"student\.{name}\b", suites):
            parts[name] = set(_pieces(reference, statement))
    solved = [name for name, pieces in parts.items() if pieces and pieces <= given]
    if solved:
        yield say(
            "exercises/{id}/{id}.py holds the answer for {names}. Take it out, or list only what "
            "students write under `names` in exercise.toml.",
            id=exercise.id,
            names=", ".join(filter(None, solved)) or exercise.id,
        )


def _hidden_tests(exercise: Exercise) -> Iterator[Secret]:
    """Each test's cases and statements in a row, whatever its name and docstring."""
    path = exercise.secret / "test_hidden.py"
    source = read_code(path) if path.is_file() else ""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            cases = [mark for mark in node.decorator_list if "parametrize" in ast.unparse(mark)]
            lines = source.splitlines()[body[0].lineno - 1 : node.end_lineno] if body else []
            pieces = [*(_text(source, mark) for mark in cases), _bare("".join(lines))]
            origin = f"solutions/{exercise.id}/test_hidden.py::{node.name}"
            yield Secret(origin, tuple(pieces), share=1)


def _pieces(source: str, within: ast.AST | None = None) -> Iterator[str]:
    """The simple statements and the conditions that do the work: no imports, no docstrings."""
    for node in ast.walk(within or ast.parse(source)):
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                pass
            case ast.If(test=header) | ast.While(test=header) | ast.For(iter=header):
                if "__name__" not in (piece := _text(source, header)):
                    yield piece
            case ast.stmt() if not hasattr(node, "body"):
                yield _text(source, node)


def _text(source: str, node: ast.AST) -> str:
    return _bare(ast.get_source_segment(source, node) or "")
