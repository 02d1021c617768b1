"""`grade history [STUDENT]`."""

from pathlib import Path

import click

from grader.classroom.reports.feedback import describe
from grader.cli import gradebooks


@click.command()
@click.argument("student", required=False)
@gradebooks.gradebook_options
def command(
    student: str | None,
    out: Path,
    course_folder: Path | None,
    assignment: str | None,
    language: str,
) -> None:
    """List manual marks, comments and extensions, oldest first."""
    with gradebooks.open_register(out, course_folder, assignment) as register:
        for entry in register.book.history(register.assignment, student):
            gradebooks.tell(describe(entry, register.rules), language)
