"""What the commands that open a gradebook share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register, rules_of
from grader.classroom.records import Intake, Kind
from grader.classroom.reports.outputs import Outputs, taking_turns
from grader.classroom.reports.sheet import shown
from grader.cli import options
from grader.errors import InputError
from grader.language import Text, localize, say
from grader.report.plain import printable

target_option = click.option(
    "--on",
    "target",
    default="",
    metavar="ITEM[/TEST]",
    help="An exercise or quiz, or one test or question of it. Default: the whole assignment.",
)
attempt_option = click.option(
    "--attempt", type=int, metavar="N", help="As the student's page numbers it, the oldest being 1."
)
alone_option = click.option(
    "--alone", is_flag=True, help="For this student only, and not for the rest of their group."
)


def gradebook_options(command: Callable[..., None]) -> Callable[..., None]:
    folder = click.option(
        "--out", type=Path, required=True, metavar="DIR", help="The folder with the gradebook."
    )
    for option in (options.language_option, options.assignment_option, options.course_option):
        command = option(command)
    return folder(command)


def decision_options(command: Callable[..., None]) -> Callable[..., None]:
    undo = click.option("--undo", is_flag=True, help="Withdraw it. The history keeps both.")
    reason = click.option("--reason", default="", help="For the history; students never see it.")
    author = click.option(
        "--by", envvar=["USER", "USERNAME"], default="", help="Default: your login."
    )
    return gradebook_options(undo(reason(author(command))))


@contextmanager
def open_register(
    folder: Path, course_folder: Path | None, assignment: str | None
) -> Iterator[Register]:
    """The assignment and the course default to those that the gradebook was made with."""
    with Gradebook(folder, create=False) as book:
        names = [assignment] if assignment else book.assignments()
        if len(names) != 1:
            message = say("Add --assignment with one of: {names}.", names=", ".join(names))
            raise InputError(message if names else say("Nothing has been handed in yet."))
        intake = book.recall("intake", Intake).get(names[0])
        if not course_folder and intake:
            course_folder = Path(intake.course)
        course = options.open_course(course_folder)
        rules_of(course, names[0])
        yield Register(book, course, names[0])


def decide(
    kind: Kind,
    value: str | None,
    student: str,
    target: str = "",
    attempt: int | None = None,
    alone: bool = False,
    **given: Any,
) -> None:
    """Enter a decision, and bring what a batch has published up to date."""
    if (value is None) != given["undo"]:
        raise InputError(say("Give either a value or --undo."))
    folder, language = given["out"], given["language"]
    with (
        open_register(folder, given["course_folder"], given["assignment"]) as register,
        taking_turns(folder, language),
    ):
        work = register.standing(student).attempts
        group = dict.fromkeys(
            [student, *(c.student for a in work for c in register.book.copies(a))]
        )
        earlier = list(map(register.standing, group))
        signed = {"author": given["by"], "reason": given["reason"]}
        register.decide(student, kind, value, target=target, attempt=attempt, alone=alone, **signed)
        changes = [(before, register.standing(before.student)) for before in earlier]
        for published, page_language in list(register.book.recall("published", str).items())[-1:]:
            if published == register.assignment:
                Outputs(register, page_language).publish(register.standings())
    for before, after in changes:
        if after.student == student or before.decisions.entries != after.decisions.entries:
            _tell_change(before, after, language)
        elif (held := after.decisions.newest(kind, target)) and held.alone:
            tell(
                say("{student} keeps what was entered for them alone.", student=after.label),
                language,
            )


def _tell_change(before: Standing, after: Standing, language: str) -> None:
    change = " -> ".join("?" if s.total is None else str(shown(s.total)) for s in (before, after))
    tell(say("Entered. Total of {student}: {change}", student=after.label, change=change), language)
    if before.counted and after.counted and before.counted.id != after.counted.id:
        tell(say("Another attempt counts now. Read its page before you mark it."), language)


def tell(message: Text, language: str) -> None:
    click.echo(printable(localize(message, language)))
