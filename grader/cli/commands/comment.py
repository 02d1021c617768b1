"""`grade comment STUDENT TEXT`."""

from typing import Any

import click

from grader.classroom.records import Kind
from grader.cli import gradebooks


@click.command()
@click.argument("student")
@click.argument("text", required=False)
@gradebooks.target_option
@gradebooks.alone_option
@gradebooks.decision_options
def command(text: str | None, **given: Any) -> None:
    """Put a comment on a student's page and in the exports."""
    gradebooks.decide(Kind.COMMENT, text, **given)
