"""Notes on which definition was graded, and on why there was none."""

import ast
import difflib
import re
import unicodedata
from collections.abc import Iterator

from grader.extract import magics
from grader.extract.accidents import Judgement, Stub
from grader.extract.facts import Definition, Function
from grader.extract.model import Cell
from grader.extract.slicing import Slice
from grader.extract.steps import Module, Step
from grader.language import Text, say
from grader.result import Note


def on_answer(name: str, part: Slice, judgement: Judgement) -> Iterator[Note]:
    module, stub = part.module, judgement.stub
    accidents = part.set_aside.get(name, set())
    real = [s for s, is_real in judgement.binders(module, name) if is_real and s not in accidents]
    if name in stub.variables:
        attempts = [step for step in real if step.node and name not in step.facts.reads]
    else:
        attempts = [step for step in real if judgement.is_definition(module, name, step)]
    if not attempts:
        return
    last = attempts[-1]
    if len(attempts) > 1:
        message = say(
            "`{name}` is defined more than once. The last definition counts: the one at {last}, "
            "not the one at {earlier}.",
            name=name,
            last=_place(last),
            earlier=_place(attempts[-2]),
        )
        yield Note(message=message, where=last.where)
    if accidents:
        message = say(
            "This overwrites `{name}`, so your answer at {place} was graded instead. Delete it, "
            "or give it another name.",
            name=name,
            place=_place(last),
        )
        yield Note(message=message, where=min(accidents, key=lambda s: s.index).where)
    original = stub.definitions.get(name)
    if isinstance(original, Function) and not _takes_the_same(last.node, original):
        message = say(
            "The parameters of `{name}` have changed. The tests call it as `{name}({parameters})`; "
            "restore that first line.",
            name=name,
            parameters=", ".join(_positional(original.args)),
        )
        yield Note(message=message, where=last.where)


def _place(step: Step) -> Text:
    cell, line = step.where.cell, step.where.line
    if cell is None:
        return say("line {line}", line=line)
    return say("cell {cell}, line {line}", cell=cell, line=line)


def _positional(arguments: ast.arguments) -> list[str]:
    return [parameter.arg for parameter in [*arguments.posonlyargs, *arguments.args]]


def _takes_the_same(node: ast.stmt | None, original: Function) -> bool:
    match node:
        case ast.FunctionDef(args=own, decorator_list=[]) | ast.Assign(value=ast.Lambda(own)):
            given, expected = _positional(own), _positional(original.args)
            too_many = len(given) - len(own.defaults) > len(expected)
            too_few = len(given) < len(expected) and not own.vararg
            shuffled = given != expected and sorted(given) == sorted(expected)
            return not (too_many or too_few or shuffled)
    return True


def near_misses(name: str, module: Module, taken: set[str], stub: Stub) -> Iterator[Note]:
    """Code that may be meant as the answer for `name`. The names in `taken` mean something else."""
    for other, steps in module.binders.items():
        step = steps[-1]
        is_same_kind = (
            name in stub.variables
            or isinstance(step.node, Definition | None)
            or isinstance(getattr(step.node, "value", None), ast.Lambda)
        )
        if other not in taken and is_same_kind and (message := _misspelling(name, other)):
            yield Note(message=message, where=step.where)
    for step in module.steps:
        if name not in step.statement.source or name in step.facts.binds:
            continue
        if error := step.statement.syntax_error:
            message = say(
                "This statement mentions `{name}` but has a syntax error. {advice}",
                name=name,
                advice=error.advice,
            )
            yield Note(message=message, where=error.frames[0])
        for node in ast.walk(step.node) if step.node else ():
            if isinstance(node, Definition) and node.name == name and step.node:
                message = say(
                    "`{name}` is defined inside a function or a class, where the tests cannot "
                    "reach it. Move it out, so that its first line is not indented.",
                    name=name,
                )
                line = step.statement.line + node.lineno - step.node.lineno
                yield Note(message=message, where=step.statement.cell.locate(line))


def _misspelling(name: str, other: str) -> Text | None:
    strange = [own for own, letter in zip(other, name, strict=False) if own != letter]
    if len(other) == len(name) and 0 < len(strange) < len(name) and min(strange) > "\x7f":
        return say(
            "`{found}` only looks like `{name}`: `{letter}` is the {description}. "
            "Type the name again in English letters.",
            found=other,
            name=name,
            letter=strange[0],
            description=unicodedata.name(strange[0], "wrong letter").lower(),
        )
    ours, theirs = (word.casefold().replace("_", "") for word in (name, other))
    is_extended = len(ours) > 4 and ours in theirs
    if is_extended or difflib.get_close_matches(ours, [theirs], cutoff=0.8):
        return say(
            "The tests look for `{name}`, and you wrote `{found}`. If this is your answer, rename "
            "it; capitals and underscores count.",
            name=name,
            found=other,
        )
    return None


def not_run(name: str, cell: Cell, stub: Stub) -> Iterator[Note]:
    """An answer that stands where Python does not see it."""
    word = re.escape(name)
    opening = rf"{word} *= *[^\s=]" if name in stub.variables else rf"(def|class) +{word}\b"
    found = re.search(rf"(?m)^([ \t>`]*|[ \t]*#[# \t]*){opening}", cell.source)
    # A prompt may quote the first line of a function; an answer goes on to return something.
    if not found or not (name in stub.variables or "return" in cell.source[found.end() :]):
        return
    magic, before = magics.cell_magic(cell.source)[0], cell.source[: found.start()]
    if cell.kind == "text":
        message = say("`{name}` is in a text cell. Change the cell's type to Code.", name=name)
    elif "#" in found[1]:
        message = say("`{name}` is commented out. Remove the `#` from its lines.", name=name)
    elif magic and magic not in magics.WRAPPERS:
        message = say(
            "`{name}` is in a `%%{magic}` cell, which is not run. Delete the cell's first line.",
            name=name,
            magic=magic,
        )
    elif before.count('"""') % 2 or before.count("'''") % 2:
        message = say("`{name}` is inside a string. Remove the quotes around it.", name=name)
    else:
        return
    yield Note(message=message, where=cell.locate(before.count("\n") + 1))
