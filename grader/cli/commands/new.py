from pathlib import Path

import click

from grader.cli.options import course_option, language_option, open_course
from grader.language import localize, say


@click.command()
@click.argument("name", metavar="ID")
@click.option("--full", is_flag=True, help="Also write examples, a mistake and an alternative.")
@course_option
@language_option
def command(name: str, full: bool, course_folder: Path | None, language: str) -> None:
    """Add a small working exercise to the course, for you to edit."""
    from grader.authoring.scaffold import check_is_own, new_exercise

    course = open_course(course_folder)
    check_is_own(course, course_folder or Path.cwd())
    for path in new_exercise(course, name, full=full):
        click.echo(path)
    click.echo(localize(say("Edit these, then run `grade verify {id}`.", id=name), language))
