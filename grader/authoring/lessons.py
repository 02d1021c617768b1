"""The cells of an assignment's notebook, laid out by its lesson if it has one.

A lesson is Markdown in which a line such as `::: exercise ID` stands for cells. Whatever the
lesson does not place follows it, so a notebook always holds all that its assignment counts.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from grader.course import Course
from grader.course.settings import read_text
from grader.errors import CourseError
from grader.language import LANGUAGES, Text, localize, say
from grader.points import rounded
from grader.quiz import Quiz, load_quiz
from grader.quiz.variants import View, view_of

MARKERS = "`::: exercise ID`, `::: quiz ID`, `::: question QUIZ ID`, `::: code FILE`, `::: check`"
FENCE_OR_MARKER = re.compile(
    r"^ *(?P<fence>`{3,}|~{3,}).*\n(?s:.*?)^ *(?P=fence)|^ *:::+(?P<marker>.*)", re.MULTILINE
)


class Cell(Struct, frozen=True):
    kind: Literal["markdown", "code"]
    source: str
    folder: Path | None = None  # where the pictures of its Markdown lie
    on_paper: str | None = None  # Markdown that a handout shows in place of interactive code
    folded: bool = False


def assignment_cells(course: Course, name: str, language: str) -> list[Cell]:
    layout = _Layout(course, name, language)
    paths = (course.public / "lessons" / f"{name}.{code}.md" for code in (language, *LANGUAGES))
    if lesson := next(filter(Path.is_file, paths), None):
        cells = list(layout.lesson(lesson))
    else:
        cells = [layout.text(f"# {localize(layout.assignment.title or name, language)}")]
    cells += layout.remainder()
    opening = 1 if cells and cells[0].kind == "markdown" else 0
    return [*cells[:opening], *layout.setup(), *cells[opening:]]


def check_lesson_names(course: Course) -> None:
    """A misnamed lesson would silently be left out."""
    expected = {f"{name}.{code}.md" for name in course.assignments for code in LANGUAGES}
    for path in sorted((course.public / "lessons").glob("*.[mM][dD]")):
        if path.name not in expected:
            raise CourseError(
                say(
                    "{path} belongs to no assignment. Name it one of: {names}.",
                    path=path,
                    names=", ".join(sorted(expected)),
                )
            )


class _Layout:
    def __init__(self, course: Course, name: str, language: str) -> None:
        self.course, self.name, self.language = course, name, language
        self.assignment = course.assignment(name)
        self.quizzes = [load_quiz(course, quiz) for quiz in self.assignment.quizzes]
        self.unplaced = {
            ("exercise", exercise): self._exercise(exercise)
            for exercise in self.assignment.exercises
        } | {
            ("question", quiz.id, question): [cell]
            for quiz in self.quizzes
            for question, cell in self._questions(quiz)
        }

    def text(self, text: Text, folder: Path | None = None) -> Cell:
        return Cell("markdown", localize(text, self.language).strip(), folder)

    def setup(self) -> Iterator[Cell]:
        advice = say("Run the next cell first. Save the notebook before you hand it in.")
        names = "answer, ask, check, hint, identify" if self.quizzes else "check, hint"
        code = f'from grader.notebook import {names}, setup\n\nsetup(language="{self.language}")'
        if any(quiz.is_personal for quiz in self.quizzes):
            remark = say("your student id, which decides the questions that you get")
            code += f'\nidentify("")  # {localize(remark, self.language)}'
        yield Cell("markdown", localize(advice, self.language), on_paper="")
        yield Cell("code", code, on_paper="")

    def lesson(self, path: Path) -> Iterator[Cell]:
        source, start = read_text(path), 0
        for found in FENCE_OR_MARKER.finditer(source):
            if found["marker"] is not None:
                if prose := source[start : found.start()].strip():
                    yield self.text(prose, path.parent)
                yield from self._place(
                    found["marker"], path, source.count("\n", 0, found.end()) + 1
                )
                start = found.end()
        if prose := source[start:].strip():
            yield self.text(prose, path.parent)

    def remainder(self) -> Iterator[Cell]:
        for exercise in self.assignment.exercises:
            yield from self._take("exercise", exercise)
        for quiz in self.quizzes:
            if cells := self._take("question", quiz.id):
                yield self.text(f"## {localize(quiz.title, self.language)}")
                yield from cells

    def _take(self, *prefix: str) -> list[Cell]:
        keys = [key for key in self.unplaced if key[: len(prefix)] == prefix]
        return [cell for key in keys for cell in self.unplaced.pop(key)]

    def _place(self, marker: str, path: Path, line: int) -> list[Cell]:
        problem = say("names nothing in this assignment that is still to be placed.")
        cells = []
        match marker.split():
            case ["exercise", exercise]:
                cells = self._take("exercise", exercise)
            case ["quiz", quiz]:
                cells = self._take("question", quiz)
            case ["question", quiz, question]:
                cells = self._take("question", quiz, question)
            case ["check"]:
                cells = [Cell("code", _call("check", self.name), on_paper="")]
            case ["code", file] if (path.parent / file).resolve().is_relative_to(path.parent):
                cells = [self._code(read_text(path.parent / file).strip())]
            case _:
                problem = say("is not a marker. Use one of: {markers}.", markers=MARKERS)
        if cells:
            return cells
        raise CourseError(
            say(
                "{path}, line {line}: `::: {marker}` {problem}",
                path=path,
                line=line,
                marker=marker.strip(),
                problem=problem,
            )
        )

    def _code(self, code: str) -> Cell:
        if "@sliders" not in code:
            return Cell("code", code)
        printed = localize(say("*The notebook has a figure with sliders here.*"), self.language)
        return Cell("code", code, on_paper=printed, folded=True)

    def _exercise(self, name: str) -> list[Cell]:
        exercise = self.course.exercises[name]
        title = say(
            "{title} (points: {points})", title=exercise.title, points=rounded(exercise.points)
        )
        parts = (localize(part, self.language) for part in (title, exercise.prompt))
        return [
            self.text("## " + "\n\n".join(parts), exercise.public),
            Cell("code", read_text(exercise.stub).strip()),
            Cell("code", _call("check", name), on_paper=""),
        ]

    def _questions(self, quiz: Quiz) -> Iterator[tuple[str, Cell]]:
        """One cell for each question, or for each pool, whose questions differ between students."""
        for (question, *_), _count in quiz.groups:
            name = question.pool or question.id
            if question.pool or question.parameters:
                printed = localize(say("*Your own question is in the notebook.*"), self.language)
            else:
                printed = question_text(view_of(quiz, question, ""), self.language)
            quoted = "> " + printed.replace("\n", "\n> ")
            yield name, Cell("code", _call("ask", quiz.id, name), quiz.public, quoted)


def question_text(view: View, language: str) -> str:
    """A question as Markdown, with the names by which code gives an answer."""
    lists = (
        "\n".join(f"- `{name}`: {localize(words, language)}" for name, words in part.items())
        for part in (view.options, view.targets)
    )
    return "\n\n".join([localize(view.prompt, language), "\n\n→\n\n".join(filter(None, lists))])


def _call(function: str, *arguments: str) -> str:
    return f"{function}({json.dumps(arguments, ensure_ascii=False)[1:-1]})"
