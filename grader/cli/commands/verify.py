import json
from pathlib import Path

import click

from grader.cli.options import course_option, jobs_option, json_option, language_option, open_course
from grader.errors import CourseError
from grader.language import localize, say


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@course_option
@language_option
@json_option
@jobs_option
def command(
    ids: tuple[str, ...], course_folder: Path | None, language: str, as_json: bool, jobs: int | None
) -> None:
    """Prove that the course's tests accept right answers and catch wrong ones."""
    from grader.authoring.verify import verify

    verdicts = []
    for verdict in verify(open_course(course_folder), ids, jobs):
        verdicts.append(verdict)
        if not as_json:
            click.echo(verdict.describe(language))
    faults = sum(len(verdict.faults) for verdict in verdicts)
    if as_json:
        items = [verdict.summary(language) for verdict in verdicts]
        click.echo(json.dumps({"sound": not faults, "items": items}))
    else:
        ending = say("Faults: {count}.", count=faults) if faults else say("No faults.")
        click.echo(localize(ending, language))
    raise SystemExit(CourseError.exit_status if faults else 0)
