"""`grade submit FILE...`: hand work in to the course's server."""

import json
import sys
from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from grader.cli import options
from grader.cli.commands.file import EXIT_STATUSES
from grader.client.connection import SERVER_VARIABLE, TOKEN_VARIABLE, Connection, acknowledgement
from grader.client.protocol import Reply
from grader.errors import InputError
from grader.extract.files import gather
from grader.language import Text, localize, say
from grader.points import rounded
from grader.report.plain import printable
from grader.report.summary import summary
from grader.report.terminal import print_result
from grader.result import Result


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--server", envvar=SERVER_VARIABLE, metavar="URL", show_envvar=True)
@click.option(
    "--token",
    envvar=TOKEN_VARIABLE,
    metavar="T",
    show_envvar=True,
    help="Your token, or your personal link, which needs no --server. Default: ask for it.",
)
@click.option("--assignment", metavar="NAME", help="Default: the one that the work answers.")
@options.course_option
@options.language_option
@options.json_option
def command(
    paths: tuple[Path, ...],
    server: str | None,
    token: str | None,
    assignment: str | None,
    course_folder: Path | None,  # the server has its own course
    language: str,
    as_json: bool,
) -> None:
    """Hand in your .py or .ipynb files, and wait for the result.

    Exit status: 0 no marks lost so far as is shown, 1 marks lost, 2 refused or unreadable,
    3 a fault of the server.
    """

    def tell(*messages: Text) -> None:
        for message in messages:
            click.echo(printable(localize(message, language)), err=as_json)

    files, neighbours = gather(paths)
    if not token and not sys.stdin.isatty():
        raise InputError(say("Give your token or personal link with --token."))
    question = localize(say("Your token or personal link"), language)
    connection = Connection(server, token or click.prompt(question, hide_input=True, err=True))
    receipt = connection.hand_in(files, neighbours, assignment)
    tell(*acknowledgement(receipt))
    result, reply = connection.result(receipt)
    if assignment is None:
        result = _narrowed(result, paths, reply)
    if as_json:
        remarks = [localize(remark, language) for remark in reply.remarks]
        more = {"receipt": msgspec.to_builtins(reply.receipt), "remarks": remarks}
        click.echo(json.dumps(summary(result, language) | more))
    else:
        print_result(result, language)
        tell(*reply.remarks)
    click.get_current_context().exit(EXIT_STATUSES[result.status])


def _narrowed(result: Result, paths: tuple[Path, ...], reply: Reply) -> Result:
    """Files named for exercises are reported for those alone, as in `grade FILE`."""
    stems = {path.stem.casefold() for path in paths}
    named = tuple(item for item in result.exercises if item.id.casefold() in stems)
    if not len(stems) == len(named) < len(result.exercises):
        return result
    whole = say(
        "In all of `{assignment}` so far: {score} / {most}.",
        assignment=reply.receipt.assignment,
        score=rounded(result.score),
        most=rounded(result.max_score),
    )
    reply.remarks.insert(0, whole)
    return replace(result, exercises=named)
