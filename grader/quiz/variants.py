"""One student's variant of a quiz.

Every draw is a hash of the student's id, the question and the part drawn. So no two draws move
together, editing one question changes no other, and every version of Python agrees.
"""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from grader.language import Text
from grader.points import exact
from grader.quiz.model import Kind, Question, Quiz, Range

PLACEHOLDER = re.compile(r"\{\{([A-Za-z]\w*)\}\}")


class View(Struct, frozen=True):
    """A question as one student sees it. It is made without the key."""

    id: str
    kind: Kind
    points: Fraction
    prompt: Text  # Markdown, like the hints, options and targets
    hints: tuple[Text, ...]
    options: dict[str, Text]  # by name, in the order to show
    targets: dict[str, Text]  # what options are matched with
    variables: tuple[str, ...]
    unit: Text
    pool: str
    values: dict[str, float]  # of the parameters


def plain_id(student: str) -> str:
    """The same id however it was typed: in capitals, full width or with stray spaces."""
    visible = "".join(c for c in " ".join(student.split()) if c.isprintable())
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())[:200]


def lot(*parts: str) -> int:
    return int.from_bytes(hashlib.sha256("\0".join(parts).encode()).digest()[:16])


def drawn(quiz: Quiz, student: str, group: list[Question], count: int) -> list[Question]:
    """The questions of a pool that fall to this student."""
    return sorted(group, key=lambda question: lot(student, quiz.id, question.id, "pool"))[:count]


def view_of(quiz: Quiz, question: Question, student: str) -> View:
    seed = (student, quiz.id, question.id)
    values = {
        name: _pick(choices, lot(*seed, "parameter", name))
        for name, choices in sorted(question.parameters.items())
    }

    def shuffled(part: str, texts: dict[str, Text], last: tuple[str, ...]) -> dict[str, Text]:
        names = sorted(texts.keys() - last, key=lambda name: lot(*seed, part, name))
        return {name: fill(texts[name], values) for name in (*names, *last)}

    return View(
        id=question.id,
        kind=question.kind,
        points=question.worth,
        prompt=fill(question.prompt, values),
        hints=tuple(fill(hint, values) for hint in question.hints),
        options=shuffled("option", question.options, question.last),
        targets=shuffled("target", question.targets, ()),
        variables=question.variables,
        unit=question.unit,
        pool=question.pool,
        values=values,
    )


def fill(text: Text, values: Mapping[str, float]) -> Text:
    """Put values in place of `{{name}}`. Single braces belong to formulas."""
    if isinstance(text, dict):
        return {language: str(fill(words, values)) for language, words in text.items()}
    return PLACEHOLDER.sub(lambda m: f"{values[m[1]]:.15g}" if m[1] in values else m[0], text)


def _pick(choices: tuple[float, ...] | Range, ticket: int) -> float:
    if isinstance(choices, tuple):
        return choices[ticket % len(choices)]
    low, high, step = exact(choices.min), exact(choices.max), exact(choices.step)
    return float(low + ticket % ((high - low) // step + 1) * step)
