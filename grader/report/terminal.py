"""The report in brief, for a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

import click

from grader.language import Text, localize, say
from grader.report import findings
from grader.report.plain import clipped, printable, told_apart
from grader.result import Error, Evidence, ExerciseResult, Location, Note, Result, Status

__all__ = ["Terminal", "print_result", "printable"]

COLOURS = {"passed": "green", "failed": "red", "partial": "yellow", "grader_error": "magenta"}
MOST = 6  # of each kind of message, for each exercise; the page has the rest


def print_result(result: Result, language: str) -> None:
    terminal = Terminal(language, err=result.unreadable is not None)
    if result.unreadable is not None:
        terminal.write(result.unreadable)
        terminal.notes([*result.notes, *(n for item in result.exercises for n in item.notes)], 2)
        return
    for exercise in result.exercises:
        terminal.exercise(exercise)
    terminal.notes(result.notes, 0)
    terminal.write(say("Score: {marks}", marks=findings.marks(result)), bold=True)
    for caveat in findings.caveats(result):
        terminal.write(caveat)


class Terminal:
    """Writes anyone's text safely, and tells of each error and note only once."""

    def __init__(self, language: str, *, err: bool = False) -> None:
        self.language = language
        self.err = err
        self.told: set[object] = set()

    def write(
        self, text: Text, indent: int = 0, *, colour: str | None = None, bold: bool = False
    ) -> None:
        shown = clipped(localize(text, self.language), 2000, 20)
        shown = textwrap.indent(shown, " " * indent)
        click.secho(shown, err=self.err, fg=colour, bold=bold or None)

    def exercise(self, exercise: ExerciseResult) -> None:
        kind = findings.outcome(exercise)
        title = localize(exercise.title, self.language)
        heading = f"{findings.SIGNS[kind]} {exercise.id}  {title}  {findings.marks(exercise)}"
        if kind not in ("passed", "partial", "failed"):
            heading += f"  {localize(findings.label(kind), self.language)}"
        self.write(heading, colour=COLOURS.get(kind), bold=True)
        if exercise.diagnosis:
            self.write(say("Likely cause: {why}", why=exercise.diagnosis.explanation), 2)
        self.notes(exercise.notes, 2)
        if exercise.status == Status.FAILED:
            self._failures(exercise)

    def notes(self, notes: Iterable[Note], indent: int) -> None:
        for note in [note for note in notes if self._is_new(repr(note))][:MOST]:
            self.write(note.message, indent)
            if note.where:
                self._line(note.where, indent + 2)

    def _failures(self, exercise: ExerciseResult) -> None:
        for finding in findings.findings(exercise)[:MOST]:
            for test in finding.tests:
                if not test.passed:
                    self.write(say("✗ {title}", title=test.title), 2)

    def _line(self, where: Location, indent: int) -> None:
        place = localize(findings.place(where), self.language)
        self.write(f"{place}: {where.text.strip()}" if where.text else place, indent)

    def _is_new(self, key: object) -> bool:
        new = key not in self.told
        self.told.add(key)
        return new
