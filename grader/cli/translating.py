"""The command line's help and usage errors in another language than English."""

import gettext
import inspect
import os
from collections.abc import Iterator

import click

from grader.language import DOMAIN, LOCALE


def described(group: click.Group) -> Iterator[tuple[click.Command | click.Option, str]]:
    """Every command and option with its help. This imports all the commands."""
    ctx = click.Context(group)
    commands = (group.get_command(ctx, name) for name in group.list_commands(ctx))
    for command in (group, *filter(None, commands)):
        for part in (command, *command.params):
            if isinstance(part, click.Command | click.Option) and part.help:
                yield part, inspect.cleandoc(part.help)


def translate(group: click.Group, language: str, arguments: list[str]) -> None:
    os.environ["LANGUAGE"] = language  # click asks gettext, which asks the environment
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALE)
    if not arguments or {"-h", "--help"} & set(arguments):
        for part, words in described(group):
            part.help = gettext.gettext(words)
