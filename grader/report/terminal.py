"""The report in brief, for a terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable

import click

from grader.language import Text, localize, say
from grader.points import rounded
from grader.report import findings
from grader.report.plain import clipped, printable, rejoined, told_apart
from grader.result import Error, Evidence, ExerciseResult, Location, Note, Result, Status

__all__ = ["print_result", "printable", "readable"]

COLOURS = {"passed": "green", "failed": "red", "partial": "yellow", "grader_error": "yellow"}
MOST = 8  # of each kind of message, for each exercise; the page has the rest
FORMULA = re.compile(r"`[^`]*`+|\$\$([^$]+)\$\$|(?<![\\\d])\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)")


def readable(markdown: str) -> str:
    """An author's Markdown, with its formulas in ordinary characters."""

    def spelled(match: re.Match[str]) -> str:
        if not (latex := match[1] or match[2]):
            return match[0]
        from grader.report.formulas import one_line

        return one_line(latex)

    return printable(FORMULA.sub(spelled, markdown.replace("\r\n", "\n")))


def print_result(result: Result, language: str) -> None:
    terminal = Terminal(language, err=result.unreadable is not None)
    if result.unreadable is not None:
        terminal.prose(result.unreadable)
        terminal.notes([*result.notes, *(n for item in result.exercises for n in item.notes)], 2)
        return
    terminal.notes(result.notes, 0)
    for exercise in result.exercises:
        terminal.exercise(exercise)
    terminal.prose(say("Score: {marks}", marks=findings.marks(result)), bold=True)
    for caveat in findings.caveats(result):
        terminal.prose(caveat)


class Terminal:
    """Writes anyone's text safely, and tells of each error and note only once."""

    def __init__(self, language: str, *, err: bool) -> None:
        self.language = language
        self.err = err
        self.told: set[object] = set()
        self.width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None

    def exercise(self, exercise: ExerciseResult) -> None:
        kind = findings.outcome(exercise)
        parts = [exercise.id, exercise.title, findings.marks(exercise)]
        if kind not in ("passed", "partial", "failed"):
            parts.append(findings.label(kind))
        elif exercise.unchecked:
            parts.append(say("(unchecked: {points})", points=rounded(exercise.unchecked)))
        heading = "  ".join(dict.fromkeys(localize(part, self.language) for part in parts if part))
        self.prose(f"{findings.SIGNS[kind]} {heading}", colour=COLOURS.get(kind), bold=True)
        if exercise.diagnosis:
            why = self._authored(exercise.diagnosis.explanation)
            self.prose(say("Likely cause: {why}", why=why), 2)
        self.notes(exercise.notes, 2)
        if kind == "unwritten":
            error = findings.evidence_of(exercise)[0].error
            for frame in error.frames[-1:] if error else ():
                self._place(frame, 2)
        elif exercise.status == Status.FAILED:
            self._failures(exercise)
            click.echo()

    def notes(self, notes: Iterable[Note], indent: int) -> None:
        for note in [note for note in notes if self._is_new(repr(note))][:MOST]:
            self.prose(note.message, indent)
            if note.where:
                self._place(note.where, indent + 2)

    def prose(
        self, text: Text, indent: int = 0, *, colour: str | None = None, bold: bool = False
    ) -> None:
        lines = clipped(localize(text, self.language), 2000, 12).split("\n")
        if self.width and self.language != "zh":  # Chinese may break anywhere
            room = max(self.width - indent - 1, 20)
            wrapper = textwrap.TextWrapper(
                room, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
            )
            lines = [wrapper.fill(line) for line in lines]
        shown = textwrap.indent("\n".join(lines), " " * indent)
        click.secho(shown, err=self.err, fg=colour, bold=bold or None)

    def _failures(self, exercise: ExerciseResult) -> None:
        if exercise.counterexample:
            self.prose(say("Try this example:"), 2)
            self._evidence(exercise.counterexample)
        failed = findings.failures(exercise)
        for number, failure in enumerate(failed[:MOST]):
            is_first = number == 0 and not exercise.counterexample
            self._failure(failure, in_full=is_first or exercise.is_quiz)
        if failed[MOST:] or any(failure.tests[MOST:] for failure in failed):
            self.prose(say("The report lists more."), 2)
        for error in findings.other_errors(exercise)[:2]:
            self._error(error, say("While your code was loading:"))
        if exercise.hints:
            self.prose(say("Hint: {hint}", hint=self._authored(exercise.hints[0])), 2)
        if exercise.hints[1:]:
            self.prose(
                say("For the next hint, run: grade hint {id} {number}", id=exercise.id, number=2), 2
            )

    def _failure(self, failure: findings.Failure, *, in_full: bool) -> None:
        for test in failure.tests[:MOST]:
            title = clipped(self._authored(test.title), 200, 1)
            sign = findings.SIGNS[findings.outcome(test)]
            self.prose(f"{sign} {findings.marks(test).replace(' ', '')}  {title}", 2)
            if test.limit and self._is_new(repr(test.limit)):
                self.prose(test.limit, 6)
        if failure.evidence:
            (self._evidence if in_full else self._errors)(failure.evidence)
        if in_full and (advice := failure.tests[0].advice):
            self.prose(self._authored(advice).replace("\n\n", "\n"), 6)

    def _evidence(self, evidence: Evidence) -> None:
        if evidence.call:
            click.secho(textwrap.indent(clipped(evidence.call), " " * 6), fg="cyan")
        expected, actual = told_apart(
            *(localize(text or "", self.language) for text in (evidence.expected, evidence.actual))
        )
        if evidence.expected is not None:
            self._value(say("Expected"), expected)
        if evidence.actual is not None:
            self._value(say("Yours"), actual)
        if evidence.output:
            self._value(say("Printed"), evidence.output)
        if evidence.remark:
            self.prose(evidence.remark, 6)
        self._errors(evidence)

    def _value(self, name: Text, value: str) -> None:
        shown = clipped(value, 800, 8).rstrip("\n") or localize(say("(nothing)"), self.language)
        label = f"{localize(name, self.language)}:"
        shown = "\n" + textwrap.indent(shown, " " * 8) if "\n" in shown else f" {shown}"
        click.echo(" " * 6 + label.ljust(9 if label.isascii() and shown[0] == " " else 0) + shown)

    def _errors(self, evidence: Evidence) -> None:
        if evidence.error:
            self._error(evidence.error)
        if evidence.cause:
            lead = say("That follows from this earlier error, so fix this one first:")
            self._error(evidence.cause, lead, 6)

    def _error(self, error: Error, lead: Text = "", indent: int = 2) -> None:
        if not self._is_new(findings.identity(error)):
            return
        self.told.add(repr(error.message))  # a hidden test may run into the same limit
        if lead:
            self.prose(lead, indent)
        message = localize(error.message, self.language)
        self.prose(": ".join(filter(None, (error.kind, message))), 6, colour="red")
        if error.frames:
            self._place(error.frames[-1], 8)
        if error.advice:
            self.prose(error.advice, 6)

    def _place(self, where: Location, indent: int) -> None:
        parts = (localize(findings.place(where), self.language), where.text.strip())
        line = clipped(": ".join(filter(None, parts)), 300, 1)
        click.echo(" " * indent + line, err=self.err)

    def _authored(self, markdown: Text) -> str:
        """Paragraphs without the line breaks of the author's editor, unless they hold code."""
        text = readable(localize(markdown, self.language))
        return text if "```" in text else re.sub(r"(?<=\S)\n(?=[^\s*|-])", " ", rejoined(text))

    def _is_new(self, key: object) -> bool:
        new = key not in self.told
        self.told.add(key)
        return new
