"""`grade doctor`: which protections this machine gives."""

import json

import click

from grader.cli import options
from grader.engine.doctor import examine
from grader.language import localize, say
from grader.sandbox.support import obstacle_to_confinement


@click.command()
@options.language_option
@options.json_option
def command(language: str, as_json: bool) -> None:
    """Test which protections this machine gives. Exit status: 0 if all hold, else 1."""
    protections = examine()
    safe = all(protection.holds for protection in protections)
    if obstacle := obstacle_to_confinement():
        verdict = say(
            "Student code cannot be confined here: {obstacle}. You can check your own work; to "
            "grade other people's, use a Linux container or WSL.",
            obstacle=obstacle,
        )
    elif safe:
        verdict = say("Landlock, seccomp and the limits all work: you can grade a class here.")
    else:
        verdict = say("A protection has failed. Do not grade other people's work here.")
    if as_json:
        holding = {protection.id: protection.holds for protection in protections}
        report = {"confined": safe, "protections": holding, "message": localize(verdict, language)}
        click.echo(json.dumps(report))
    else:
        for protection in protections:
            mark = click.style("✓", "green") if protection.holds else click.style("✗", "red")
            click.echo(f"{mark} {localize(protection.promise, language)}")
        click.echo(localize(verdict, language))
    click.get_current_context().exit(0 if safe else 1)
