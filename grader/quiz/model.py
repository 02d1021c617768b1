"""What a quiz consists of. Only `Key` is secret."""

import re
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from grader.course.model import Positive
from grader.course.settings import Settings
from grader.language import Text
from grader.points import exact, total

Answer: TypeAlias = str | bool | list[str] | dict[str, str]
"""The one plain form of an answer: in code, in a notebook's outputs and in a browser's form."""

PICTURE = re.compile(r"!\[([^\]]*)\]\(([^)\s]+)[^)]*\)")

Name = Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}\Z")]
Options = Annotated[dict[str, Text], Meta(max_length=20)]
Real = Annotated[float, Meta(ge=-1e100, le=1e100)]
Tolerance = Annotated[float, Meta(ge=0, le=1e100)]


class Kind(StrEnum):
    SINGLE = "single"
    MULTIPLE = "multiple"
    TRUE_FALSE = "true_false"
    NUMBER = "number"
    TEXT = "text"
    EXPRESSION = "expression"
    ORDERING = "ordering"
    MATCHING = "matching"
    ESSAY = "essay"


class Range(Settings, frozen=True, kw_only=True):
    min: Real
    max: Real
    step: Annotated[float, Meta(gt=0, le=1e100)] = 1


class Question(Settings, frozen=True, kw_only=True, omit_defaults=True):
    """One `[[questions]]` table of quiz.toml, or one student's variant of it."""

    id: Name
    kind: Kind = field(name="type")
    prompt: Text  # Markdown, like the hints, options and targets
    points: Positive = 1
    hints: tuple[Text, ...] = ()
    options: Options = {}  # noqa: RUF012
    last: tuple[str, ...] = ()  # options that are not shuffled
    targets: Options = {}  # noqa: RUF012
    variables: tuple[Name, ...] = ()
    unit: Text = ""
    parameters: dict[Name, tuple[Real, ...] | Range] = {}  # noqa: RUF012
    pool: str = ""

    @property
    def worth(self) -> Fraction:
        return exact(self.points)

    @property
    def texts(self) -> list[Text]:
        return [self.prompt, *self.hints, *self.options.values(), *self.targets.values()]


class Key(Settings, frozen=True, kw_only=True):
    """One `[[questions]]` table of key.toml."""

    id: str
    answer: Answer | Real | None = None
    explanation: Text = ""  # for an essay, what the marker looks for
    why: dict[str, Text] = {}  # noqa: RUF012
    tolerance: Tolerance = 0
    relative_tolerance: Tolerance = 0
    case_sensitive: bool = False
    domain: dict[str, tuple[Real, Real]] = {}  # noqa: RUF012


class Quiz(Struct, frozen=True):
    id: str
    title: Text
    graded: bool
    questions: tuple[Question, ...]  # all of them, though a pool gives each student only some
    pools: dict[str, int]
    public: Path  # exercises/ID, which holds the pictures

    @property
    def groups(self) -> list[tuple[list[Question], int]]:
        """Each pool or lone question, with how many of its questions a student gets."""
        groups: dict[str, list[Question]] = {}
        for question in self.questions:
            groups.setdefault(question.pool or question.id, []).append(question)
        return [(group, self.pools.get(name, 1)) for name, group in groups.items()]

    @property
    def points(self) -> Fraction:
        return total(group[0].worth * count for group, count in self.groups)

    @property
    def is_personal(self) -> bool:
        """Whether it matters whose id draws the questions."""
        return self.graded or any(q.parameters or q.pool for q in self.questions)
