from pathlib import Path

import click

from grader.cli.options import language_option
from grader.language import localize, say


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--bundled", is_flag=True, help="Start from a copy of the bundled course.")
@language_option
def command(folder: Path, bundled: bool, language: str) -> None:
    """Make a course in DIR."""
    from grader.authoring.scaffold import init_course

    init_course(folder, bundled=bundled)
    done = say("Made a course in {folder}. Go there and run `grade new ID`.", folder=folder)
    click.echo(localize(done, language))
