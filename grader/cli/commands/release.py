from pathlib import Path

import click

from grader.cli.options import course_option, open_course
from grader.language import LANGUAGES, locale_language, localize, say


@click.command()
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to hand to students.",
)
@click.option(
    "--lang",
    "languages",
    multiple=True,
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language of notebooks and handouts. Default: each that the course is written in.",
)
@click.option(
    "--practice",
    multiple=True,
    metavar="NAME",
    help="Give away the answers of this exercise or assignment, for Insert answer.",
)
@course_option
@click.pass_context
def command(
    ctx: click.Context,
    out: Path,
    languages: tuple[str, ...],
    practice: tuple[str, ...],
    course_folder: Path | None,
) -> None:
    """Build what students get: stubs, notebooks, public tests and handouts."""
    from grader.authoring.release import release

    language = ctx.meta["language"] = languages[0] if languages else locale_language()
    names = release(open_course(course_folder), out, languages, practice)
    for name in names:
        if name.endswith((".ipynb", ".html")) or name.startswith("exercises/answers/"):
            click.echo(out / name)
    done = say("Released to {out}. Files written: {count}.", out=out, count=len(names))
    click.echo(localize(done, language))
