"""`grade hint ID`: an exercise's hints, one at a time."""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.lookup import find_exercise
from grader.errors import InputError
from grader.language import localize, say
from grader.report.terminal import readable


@click.command()
@click.argument("name", metavar="ID")
@click.argument("number", type=click.IntRange(1), default=1)
@options.course_option
@options.language_option
def command(name: str, number: int, course_folder: Path | None, language: str) -> None:
    """Show the first hint of exercise ID, or hint NUMBER. Hints cost no marks."""
    exercise = find_exercise(options.open_course(course_folder), name)
    count = len(exercise.hints)
    if not count:
        click.echo(localize(say("`{id}` has no hints.", id=exercise.id), language))
        return
    if number > count:
        raise InputError(
            say("The last hint of `{id}` is number {count}.", id=exercise.id, count=count)
        )
    heading = say("Hint {number} of {count}", number=number, count=count)
    click.secho(localize(heading, language), bold=True)
    click.echo(readable(localize(exercise.hints[number - 1], language)).strip())
    if number < count:
        onward = say(
            "For the next hint, run: grade hint {id} {number}", id=exercise.id, number=number + 1
        )
        click.echo(f"\n{localize(onward, language)}")
