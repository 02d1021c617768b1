"""The Jinja environment that every page uses, and the student's report."""

import base64
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader.course import Exercise
from grader.language import Text, catalogue, localize
from grader.paths import TEMPLATES
from grader.points import rounded
from grader.report import findings, markup
from grader.report.highlight import highlight, numbered
from grader.report.plain import clipped, told_apart
from grader.result import Result


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Kept beside the templates, as Python keeps bytecode: who can write one can write both."""

    def __init__(self) -> None:
        super().__init__(str(TEMPLATES / "__pycache__"), f"%s.jinja-{jinja2.__version__}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file is compiled again
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # a read-only installation does without
            (TEMPLATES / "__pycache__").mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment(language: str) -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        bytecode_cache=CompiledTemplates(),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.policies["ext.i18n.trimmed"] = True
    pages.install_gettext_translations(catalogue(language), newstyle=True)  # type: ignore[attr-defined]
    pages.globals.update(
        language=language, findings=findings, told_apart=told_apart, remembered=lru_cache(512)
    )
    pages.filters.update(
        localize=lambda text: localize(text, language),
        text=lambda text: markup.plain(localize(text, language)),
        markdown=lambda text, folder=None: markup.markdown(localize(text, language), folder),
        inline=lambda text: markup.inline(localize(text, language)),
        picture=lambda svg: Markup(localize(svg, language)),
        clipped=clipped,
        highlight=highlight,
        numbered=numbered,
        points=rounded,
    )
    return pages


def render_page(
    result: Result,
    language: str,
    *,
    course_title: Text,
    student: str | None = None,
    remarks: Sequence[Text] = (),
    final_score: Fraction | None = None,
) -> str:
    """The whole report in one file. `final_score` is the score after an instructor's changes."""
    page = environment(language).get_template("report.html")
    return page.render(
        result=result,
        course_title=course_title,
        student=student,
        remarks=remarks,
        final_score=final_score,
    )


def render_prompt(exercise: Exercise, language: str) -> str:
    """An exercise's prompt and hints in one file."""
    return environment(language).get_template("prompt.html").render(exercise=exercise)


def load_templates(language: str) -> None:
    """Do the slow part of the first `render_page` ahead of time."""
    render_page(Result(files=()), language, course_title="")


@cache
def script(name: str) -> Markup:
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


@cache
def script_source(name: str) -> str:
    """What a content security policy must list for a page to run that script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script(name).encode()).digest()).decode()}'"
