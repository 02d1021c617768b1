"""Reading quiz.toml and key.toml, with errors that name the file, the question and the fix."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from grader.course import Course
from grader.course.settings import Settings, read_settings
from grader.errors import CourseError, InputError
from grader.language import Text, say
from grader.quiz.model import Key, Kind, Question, Quiz, Range

WITH_OPTIONS = (Kind.SINGLE, Kind.MULTIPLE, Kind.ORDERING, Kind.MATCHING)


class QuizFile(Settings, frozen=True, kw_only=True, omit_defaults=True):
    title: Text = ""
    mode: Literal["graded", "practice"] = "graded"
    pools: dict[str, Annotated[int, Meta(ge=1)]] = {}  # noqa: RUF012
    questions: Annotated[tuple[Question, ...], Meta(min_length=1, max_length=1000)]


class KeyFile(Settings, frozen=True, kw_only=True):
    questions: tuple[Key, ...] = ()


def load_quiz(course: Course, id: str) -> Quiz:
    if id not in course.quizzes:
        raise InputError(
            say(
                "This course has no quiz `{name}`. Choose one of: {names}.",
                name=id,
                names=", ".join(course.quizzes),
            )
        )
    path = course.public / id / "quiz.toml"
    file = read_settings(path, QuizFile)
    graded = file.mode == "graded"
    quiz = Quiz(id, file.title or id, graded, file.questions, file.pools, path.parent)
    seen = {question.pool for question in quiz.questions}
    for question in quiz.questions:
        if question.id in seen:
            problem = say("another question or a pool has this name. Rename one of them.")
            raise CourseError(fault(path, question.id, problem))
        seen.add(question.id)
        for problem in _question_problems(question):
            raise CourseError(fault(path, question.id, problem))
    _check_pools(quiz, path)
    return quiz


def key_path(course: Course, quiz: Quiz) -> Path:
    """The release of a practice quiz carries its key beside its questions."""
    secret, released = course.secret / quiz.id / "key.toml", quiz.public / "key.toml"
    return released if not secret.is_file() and released.is_file() else secret


def load_keys(course: Course, quiz: Quiz) -> dict[str, Key] | None:
    """The key of each question, or None in a student's copy of the course that lacks them."""
    path = key_path(course, quiz)
    if not course.has_solutions and not path.is_file():
        return None
    keys = {question.id: Key(id=question.id) for question in quiz.questions}
    unused = set(keys)
    for key in read_settings(path, KeyFile).questions:
        if key.id not in unused:
            problem = say("this id is repeated, or is not in quiz.toml. Correct or remove it.")
            raise CourseError(fault(path, key.id, problem))
        unused.remove(key.id)
        keys[key.id] = key
    for question in quiz.questions:
        if not _fits(question, keys[question.id].answer):
            problem = say("`answer` must be {form}.", form=_form_of_key(question.kind))
            raise CourseError(fault(path, question.id, problem))
    return keys


def fault(path: Path, question: str, problem: Text) -> Text:
    return say("{path}, question `{id}`: {problem}", path=path, id=question, problem=problem)


def _question_problems(question: Question) -> Iterator[Text]:
    for name, kinds in (("options", WITH_OPTIONS), ("targets", (Kind.MATCHING,))):
        if question.kind in kinds and len(getattr(question, name)) < 2:
            yield say("`{key}` needs at least two entries.", key=name)
        if question.kind not in kinds and getattr(question, name):
            yield say("this type of question has no `{key}`. Remove that key.", key=name)
    for option in (*question.options, *question.targets):
        if not re.fullmatch(r"[a-z][a-z_]+", option):
            yield say(
                "name `{option}` by a word in small letters, such as `median`. "
                "Letters and numbers give away the order in which options were written.",
                option=option,
            )
    if not set(question.last) <= set(question.options):
        yield say("`last` must list names from `options`.")
    for name, values in question.parameters.items():
        if not values or (isinstance(values, Range) and values.max < values.min):
            yield say("parameter `{name}` has no values. Give it at least one.", name=name)
        if name in (*question.variables, "answer"):
            yield say("the name `{name}` is taken. Rename that parameter.", name=name)


def _check_pools(quiz: Quiz, path: Path) -> None:
    for name in sorted({*quiz.pools, *(q.pool for q in quiz.questions if q.pool)}):
        points = [question.points for question in quiz.questions if question.pool == name]
        if len(points) < quiz.pools.get(name, 1) or len(set(points)) > 1:
            raise CourseError(
                say(
                    "{path}: pool `{name}` needs at least as many questions as it draws, "
                    "all with the same `points`.",
                    path=path,
                    name=name,
                )
            )


def _fits(question: Question, answer: object) -> bool:
    options = question.options.keys()
    match question.kind, answer:
        case Kind.SINGLE, str(choice):
            return choice in options
        case Kind.MULTIPLE, list(choices):
            return bool(choices) and len(options & set(choices)) == len(choices)
        case Kind.ORDERING, list(order):
            return sorted(order) == sorted(options)
        case Kind.MATCHING, dict(pairs):
            return pairs.keys() == options and set(pairs.values()) <= question.targets.keys()
        case Kind.TEXT, str() | list():
            return bool(answer)
        case (Kind.NUMBER | Kind.EXPRESSION, str() | float()) | (Kind.TRUE_FALSE, bool()):
            return True
    return question.kind is Kind.ESSAY and answer is None


def _form_of_key(kind: Kind) -> Text:
    formula = say("a number, or a formula in quotes")
    return {
        Kind.SINGLE: say("the name of one option"),
        Kind.MULTIPLE: say("a list of the names of the right options"),
        Kind.TRUE_FALSE: say("true or false, without quotes"),
        Kind.NUMBER: formula,
        Kind.TEXT: say("a list of the accepted texts"),
        Kind.EXPRESSION: formula,
        Kind.ORDERING: say("a list of the names of all the options, in order"),
        Kind.MATCHING: say("a table that gives the name of a target for each option"),
        Kind.ESSAY: say("left out, since a person marks an essay"),
    }[kind]
