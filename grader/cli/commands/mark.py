"""`grade mark STUDENT POINTS`."""

from typing import Any

import click

from grader.classroom.records import Kind
from grader.cli import gradebooks


@click.command()
@click.argument("student")
@click.argument("points", required=False)
@gradebooks.target_option
@gradebooks.attempt_option
@gradebooks.alone_option
@gradebooks.decision_options
def command(points: str | None, **given: Any) -> None:
    """Mark a free-text answer, or override a mark. It survives every regrade."""
    gradebooks.decide(Kind.MARK, points, **given)
