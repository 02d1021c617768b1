"""Moodle's GIFT text format."""

import re

from grader.quiz.export.items import Item, Response
from grader.quiz.export.moodle import category, percent
from grader.quiz.model import Kind


def write(id: str, title: str, items: list[Item]) -> bytes:
    blocks = [f"$CATEGORY: {category(title)}", *map(_question, items)]
    return ("\n\n".join(blocks) + "\n").encode()


def can_spell(item: Item) -> bool:
    """`->` has no escape, and turns any other question into a matching one."""
    return not any("->" in response.text + response.target for response in item.responses)


def _question(item: Item) -> str:
    if item.kind is Kind.TRUE_FALSE:
        wrong, right = sorted(item.responses, key=lambda response: response.credit)
        lines = [f"{right.text.upper()}#{_escaped(wrong.feedback)}#{_escaped(right.feedback)}"]
        lines = [lines[0].rstrip("#")]
    else:
        lines = [_answer(item.kind, response) for response in item.responses]
    if item.explanation and item.kind is not Kind.ESSAY:  # a rubric is not for students
        lines.append(f"####{_escaped(item.explanation)}")
    opening = "{#" if item.kind is Kind.NUMBER else "{"
    body = "".join(f"\n{line}" for line in lines) + ("\n" if lines else "")
    return f"::{item.id}::[html]{_escaped(item.prompt)}{opening}{body}}}"


def _answer(kind: Kind, response: Response) -> str:
    text, weight = _escaped(response.text), f"%{percent(response.credit)}%"
    feedback = f"#{_escaped(response.feedback)}" if response.feedback else ""
    match kind:
        case Kind.MATCHING:
            return f"={text} -> {_escaped(response.target)}"
        case Kind.SINGLE:
            return f"{'=' if response.credit else '~'}{text}{feedback}"
        case Kind.MULTIPLE:
            return f"~{weight}{text}{feedback}"
        case Kind.NUMBER:
            return f"={weight}{text}:{response.margin:.15g}{feedback}"
    literal = _escaped(response.text.replace("*", r"\*"))  # else a wildcard
    return f"={weight}{literal}{feedback}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", r"\n")
