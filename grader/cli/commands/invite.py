"""`grade invite`: tokens for the server."""

from pathlib import Path

import click

from grader.classroom.intake.roster import read_roster
from grader.classroom.records import Person
from grader.classroom.tables import Cell, csv_bytes
from grader.cli import options
from grader.client.connection import origin
from grader.client.protocol import SIGN_IN
from grader.errors import InputError
from grader.language import localize, say
from grader.report.plain import printable
from grader.server.accounts import Accounts, Role
from grader.server.inviting import invite
from grader.server.store import Store


@click.command()
@click.argument("roster", required=False, type=Path)
@click.option("--out", required=True, type=Path, metavar="DIR", help="The server's folder.")
@click.option("--url", metavar="URL", help="The server's address. Adds name, email and link.")
@click.option("--instructor", "instructors", multiple=True, metavar="NAME", help="Invite one.")
@click.option("--reissue", multiple=True, metavar="ID", help="Replace this person's token.")
@click.option("--reissue-all", is_flag=True, help="Replace the token of everyone on ROSTER.")
@click.option("--revoke", multiple=True, metavar="ID", help="Shut this person out.")
@options.course_option
@options.language_option
def command(
    roster: Path | None,
    out: Path,
    url: str | None,
    instructors: tuple[str, ...],
    reissue: tuple[str, ...],
    reissue_all: bool,
    revoke: tuple[str, ...],
    course_folder: Path | None,  # tokens belong to the folder, whatever the course
    language: str,
) -> None:
    """Print a CSV with a token for each new student of ROSTER. Tokens are shown only once."""
    if not (roster or instructors or reissue or revoke):
        raise InputError(say("Give a roster, or one of --instructor, --reissue and --revoke."))
    if roster and instructors:
        raise InputError(say("Invite instructors separately, so that no student gets their token."))
    people = {person.id: person for person in read_roster(roster)} if roster else {}
    link = url and f"{origin(url)}{SIGN_IN}#"
    with Store(out) as store, store.transaction():  # tokens that were not printed are not kept
        accounts = Accounts(store)
        if reissue_all:
            active = (one for one, has_token in accounts.everyone().items() if has_token)
            reissue += tuple(a.name for a in active if a.role is Role.STUDENT and a.name in people)
        tokens, notes = invite(accounts, list(people.values()), instructors, reissue, revoke)
        rows: list[list[Cell]] = [["instructor" if instructors else "student", "token"]]
        rows[0] += ["name", "email", "link"] if link else []
        for account, token in tokens.items():
            person = store.person(account.name) or Person(id=account.name)
            details = [person.name, person.email, f"{link}{token}"]
            rows.append([account.name, token, *(details if link else [])])
        if roster or tokens:
            click.echo(csv_bytes(rows).replace(b"\r\n", b"\n"), nl=False)
    for note in notes:
        click.echo(printable(localize(note, language)), err=True)
