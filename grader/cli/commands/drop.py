"""`grade drop STUDENT`."""

from typing import Any

import click

from grader.classroom.records import Kind
from grader.cli import gradebooks


@click.command()
@click.argument("student")
@gradebooks.decision_options
def command(**given: Any) -> None:
    """Leave a student out of reports and exports. Their work is kept."""
    gradebooks.decide(Kind.DROP, None if given["undo"] else "dropped", **given)
