"""`grade extend STUDENT TIME`."""

from typing import Any

import click

from grader.classroom.records import Kind
from grader.cli import gradebooks


@click.command()
@click.argument("student")
@click.argument("time", required=False)
@gradebooks.decision_options
def command(time: str | None, **given: Any) -> None:
    """Give a student a later deadline, such as 2030-01-31T23:59 on the course's clock."""
    gradebooks.decide(Kind.EXTENSION, time, **given)
