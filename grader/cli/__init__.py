"""The `grade` command. Each module in `commands/` is a subcommand, imported only when called."""

import io
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from grader.cli.options import language_of, wants_json
from grader.errors import FairgradeError, GraderError
from grader.language import locale_language, localize, say

DEFAULT = "file"


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (Path(__file__).parent / "commands").glob("[a-z]*.py")
        return sorted(module.stem for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = import_module(f"grader.cli.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let options come before the subcommand, and let `grade FILE` do without one."""
        if args and args[0] not in ("-h", "--help", "--version"):
            at = 0
            while args[at:] and args[at].startswith("--"):
                at += 2 if args[at] in ("--course", "--lang", "--assignment", "--jobs") else 1
            if args[at:] and args[at] in self.list_commands(ctx):
                args = [args[at], *args[:at], *args[at + 1 :]]
            else:
                args = [DEFAULT, *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            raise  # click ends quietly on this one
        except OSError as error:
            _fail(ctx, GraderError(say("The system refused: {reason}", reason=error)))
        except FairgradeError as error:
            _fail(ctx, error)


def _fail(ctx: click.Context, error: FairgradeError) -> None:
    import json

    from grader.report.terminal import printable

    message = localize(error.message, language_of(ctx))
    click.echo(printable(message), err=True)
    if wants_json(ctx):
        click.echo(json.dumps({"error": message}))
    ctx.exit(error.exit_status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fairgrade")
def grade() -> None:
    """Grade exercises and quizzes. To check your work, run: grade FILE..."""


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a legacy console lacks most characters
    asked = re.search(r"--lang[= ](\w+)", " ".join(sys.argv))
    if (language := asked[1].lower() if asked else locale_language()) != "en":
        from grader.cli.translating import translate

        translate(grade, language, sys.argv[1:])
    grade(prog_name="grade")
