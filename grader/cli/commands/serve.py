"""`grade serve`: the submission server."""

import os
import socket
from importlib.util import find_spec
from pathlib import Path

import click

from grader.cli import options
from grader.errors import InputError
from grader.language import Text, localize, say

EXTRA = ("starlette", "uvicorn", "python_multipart", "nh3")


@click.command()
@click.option("--out", required=True, type=Path, metavar="DIR", help="Where to keep all its data.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), metavar="N", show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@options.course_option
@options.language_option
@options.jobs_option
@options.no_sandbox_option
def command(
    out: Path,
    port: int,
    host: str,
    course_folder: Path | None,
    language: str,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Take submissions, from a browser or `grade submit`, and grade them at once."""
    if not all(map(find_spec, EXTRA)):
        raise InputError(say("To serve, install Fairgrade with its `server` extra."))
    from grader.client.connection import is_loopback
    from grader.server.accounts import Role
    from grader.server.app import serve
    from grader.server.edition import Setup
    from grader.server.site import open_site

    def tell(message: Text) -> None:
        click.echo(localize(message, language), err=True)

    root = options.open_course(course_folder).root
    setup = Setup(root, out.resolve(), not no_sandbox, jobs or (os.cpu_count() or 1) + 1)
    with _listen(host, port) as listener, open_site(setup, language) as site:
        roles = {account.role for account, active in site.accounts.everyone().items() if active}
        if Role.STUDENT not in roles:
            tell(say("To let students in, run: grade invite ROSTER --out {out}", out=out))
        if Role.INSTRUCTOR not in roles:
            tell(
                say("For your own token, run: grade invite --instructor NAME --out {out}", out=out)
            )
        if not is_loopback(host):
            tell(say("This port is not encrypted. Let only your TLS proxy reach it."))
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        click.echo(localize(say("Serving at {url} (Ctrl-C stops).", url=url), language))
        serve(site, listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        message = say(
            "Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host.",
            host=host,
            port=port,
            reason=error.strerror,
        )
        raise InputError(message) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener
