"""Taking a quiz in the terminal. Options are shown and typed as letters, and saved by name."""

import re
import sys
from contextlib import suppress
from string import ascii_uppercase

import click

from grader.errors import InputError
from grader.language import Text, localize, say
from grader.points import rounded, total
from grader.quiz.answers import describe, read_answer, split
from grader.quiz.model import PICTURE, Kind
from grader.quiz.paper import Feedback, Paper
from grader.quiz.sheet import Sheet
from grader.quiz.variants import View
from grader.report.plain import printable
from grader.report.terminal import readable


class Sitting:
    def __init__(self, paper: Paper, sheet: Sheet, language: str) -> None:
        self.paper, self.sheet, self.language = paper, sheet, language

    def run(self) -> None:
        self.show(self.paper.quiz.title, bold=True)
        self.show(say("Enter skips a question, ? gives a hint, and Ctrl-C stops for now."))
        if self.paper.gives_feedback:
            self.show(say("This is practice: ! shows the answer."))
        try:
            with suppress(EOFError):
                for number, view in enumerate(self.paper.questions.values(), 1):
                    self.present(number, view)
                    self.ask(view)
        finally:
            self.sum_up()

    def present(self, number: int, view: View) -> None:
        click.echo()
        heading = say(
            "Question {number} of {count} (points: {points})",
            number=number,
            count=len(self.paper.questions),
            points=rounded(view.points),
        )
        self.show(heading, bold=True)
        self.show(view.prompt)
        labels = [*ascii_uppercase[: len(view.options)], *range(1, len(view.targets) + 1)]
        texts = [*view.options.values(), *view.targets.values()]
        for label, text in zip(labels, texts, strict=True):
            self.show(f"  {label}. {localize(text, self.language)}")
        self.show(_instruction(view), dim=True)
        if earlier := self.earlier(view):
            assert earlier.answer is not None
            self.show(say("Enter keeps your answer: {text}", text=describe(view, earlier.answer)))

    def ask(self, view: View) -> None:
        hints = iter(view.hints)
        while line := _line("> ").strip():
            if line in ("?", "？"):
                self.show(next(hints, say("There are no more hints.")))
            elif line in ("!", "！"):
                if self.reveal(view):
                    return
            elif view.kind is Kind.ESSAY:
                self.essay(view, [line])
                return
            elif self.attempt(view, line):
                return

    def attempt(self, view: View, line: str) -> bool:
        """Whether the question is done with."""
        try:
            feedback = self.paper.check(view.id, _by_name(view, line))
        except InputError as error:
            click.secho(printable(localize(error.message, self.language)), fg="yellow")
            return False
        assert feedback.answer is not None
        self.sheet.save(view.id, feedback.answer)
        if feedback.credit is None:
            return True
        if feedback.credit == 1:
            self.show(say("Right."), fg="green")
        else:
            self.show(say("Partly right.") if feedback.credit else say("Not right."), fg="red")
        for remark in feedback.remarks:
            self.show(remark)
        if feedback.credit < 1:
            self.show(say("Try again, or press Enter to go on."), dim=True)
        return feedback.credit == 1

    def essay(self, view: View, lines: list[str]) -> None:
        """One empty line parts paragraphs, so that a pasted essay never runs into what follows."""
        try:
            while any(line.strip() for line in lines[-2:]):
                lines.append(_line("  "))
        finally:
            self.sheet.save(view.id, "\n".join(lines).strip())
        self.attempt(view, "\n".join(lines))

    def reveal(self, view: View) -> bool:
        if not (right := self.paper.reveal(view.id)):
            self.show(say("This quiz does not show its answers."))
            return False
        if right.answer is not None:
            self.show(say("The answer: {text}", text=describe(view, right.answer)))
        for remark in right.remarks:
            self.show(remark)
        return True

    def earlier(self, view: View) -> Feedback | None:
        with suppress(KeyError, InputError):
            return self.paper.check(view.id, self.sheet.answers[view.id])
        return None

    def sum_up(self) -> None:
        views = self.paper.questions.values()
        marks = [(view, feedback) for view in views if (feedback := self.earlier(view))]
        click.echo()
        self.show(say("Answered: {done} of {count}", done=len(marks), count=len(views)), bold=True)
        if self.paper.gives_feedback:
            score = total(view.points * (feedback.credit or 0) for view, feedback in marks)
            marked = total(view.points for view in views if view.kind is not Kind.ESSAY)
            self.show(say("Score: {marks}", marks=f"{rounded(score)}/{rounded(marked)}"))
        if self.sheet.path.exists():
            message = say("Your answers are in {path}. Hand that file in.", path=self.sheet.path)
            click.echo(printable(localize(message, self.language)))

    def show(
        self, text: Text, fg: str | None = None, bold: bool = False, dim: bool = False
    ) -> None:
        words = PICTURE.sub(
            lambda m: f"[{m[1]}: {(self.paper.quiz.public / m[2]).as_uri()}]",
            localize(text, self.language),
        )
        click.secho(readable(words).strip("\n"), fg=fg, bold=bold or None, dim=dim or None)


def _line(prompt: str) -> str:
    line = input(prompt)
    if not sys.stdin.isatty():
        click.echo(printable(line))
    return line


def _by_name(view: View, line: str) -> object:
    """Put names in place of the letters and numbers that the terminal shows."""
    if not view.options:
        return line
    options = dict(zip(ascii_uppercase.lower(), view.options, strict=False))
    targets = {str(number): name for number, name in enumerate(view.targets, 1)}
    labels = re.findall(r"\w" if len(targets) < 10 else r"\d+|\w", " ".join(split(line)))
    try:
        if view.kind is not Kind.MATCHING:
            return read_answer(view, [options[label] for label in labels])
        if len(labels) == len(options) and all(map(str.isdigit, labels)):
            return {name: targets[n] for name, n in zip(view.options, labels, strict=True)}
        return {options[a]: targets[n] for a, n in zip(labels[::2], labels[1::2], strict=True)}
    except (KeyError, ValueError, InputError):
        raise InputError(_instruction(view)) from None


def _instruction(view: View) -> Text:
    number = (
        say("Type a number, in {unit}.", unit=view.unit) if view.unit else say("Type a number.")
    )
    return {
        Kind.SINGLE: say("Type one of the letters."),
        Kind.MULTIPLE: say("Type the letter of every right option, as in: A C"),
        Kind.TRUE_FALSE: say("Type true or false."),
        Kind.NUMBER: number,
        Kind.TEXT: say("Type a word or a short phrase."),
        Kind.EXPRESSION: say("Type an expression in: {names}", names=", ".join(view.variables)),
        Kind.ORDERING: say("Type all the letters in order, as in: C A B"),
        Kind.MATCHING: say("Type each letter with its number, as in: A2 B1"),
        Kind.ESSAY: say("Write your answer, and end it with two empty lines."),
    }[view.kind]
