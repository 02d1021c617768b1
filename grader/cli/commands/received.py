"""`grade received STUDENT TIME`."""

from typing import Any

import click

from grader.classroom.records import Kind
from grader.cli import gradebooks


@click.command()
@click.argument("student")
@click.argument("time", required=False)
@gradebooks.attempt_option
@gradebooks.alone_option
@gradebooks.decision_options
def command(time: str | None, **given: Any) -> None:
    """Say when a student's work arrived, where the download lacks the time or has it wrong."""
    gradebooks.decide(Kind.RECEIVED, time, **given)
