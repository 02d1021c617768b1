"""Handing in the notebook that is running."""

import os
import sys
from getpass import getpass

from grader.client.connection import SERVER_VARIABLE, TOKEN_VARIABLE, Connection, acknowledgement
from grader.errors import InputError
from grader.language import Text, say
from grader.notebook.checking import job_of
from grader.notebook.session import session
from grader.report.plain import printable
from grader.report.terminal import print_result


def submit(assignment: str | None, server: str | None) -> None:
    """Hands in what `check` grades, so a slow save loses nothing.

    The token is no argument, since it would be saved in the notebook and passed on with it.
    """
    if not session().draft.saved():
        raise InputError(
            say(
                "Nothing was handed in, since the saved notebook was not found. Save it and run "
                "this cell again, or download it and upload it in a browser."
            )
        )
    question = session().words(say("To hand in, paste your personal link or token: "))
    try:
        token = os.environ.get(TOKEN_VARIABLE) or getpass(question)
    except (EOFError, NotImplementedError):  # nobody is there to ask
        token = ""
    if not token.strip():
        raise InputError(say("Nothing was handed in, since no token was given."))
    connection = Connection(server or os.environ.get(SERVER_VARIABLE), token)
    job = job_of(session().draft.cells(), None)
    receipt = connection.hand_in(job.files, job.neighbours, assignment)
    _tell(acknowledgement(receipt))
    result, reply = connection.result(receipt)
    print_result(result, session().language)
    _tell(reply.remarks)


def _tell(messages: list[Text]) -> None:
    for message in messages:
        print(printable(session().words(message)))
    sys.stdout.flush()
