"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import click

from grader.course import Course, find_course, load_course
from grader.language import LANGUAGES, locale_language

T = TypeVar("T")


def _remember(ctx: click.Context, option: click.Parameter, value: T) -> T:
    """Keep the choice where the error handler can see it."""
    ctx.meta[str(option.name)] = value
    return value


course_option = click.option(
    "--course",
    "course_folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The course. Default: the nearest one above this folder, else the bundled one.",
)
assignment_option = click.option(
    "--assignment", metavar="NAME", help="Count every exercise and quiz of this assignment."
)
language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=locale_language,
    callback=_remember,
    help="The language of messages and reports. Default: the locale's.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_remember, help="Print one JSON object."
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 512),
    metavar="N",
    help="How many submissions to grade at once. Default: one for each core.",
)
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run student code unconfined, with all your rights."
)


def language_of(ctx: click.Context) -> str:
    return str(ctx.meta.get("language") or locale_language())


def wants_json(ctx: click.Context) -> bool:
    return bool(ctx.meta.get("as_json"))


def open_course(folder: Path | None, submissions: Iterable[Path] = ()) -> Course:
    return load_course(folder or find_course(Path.cwd(), submissions))
