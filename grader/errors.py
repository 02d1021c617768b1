"""Errors that end a command with a message instead of a traceback."""

from grader.language import Text, localize


class FairgradeError(Exception):
    """Says what happened, where, and what to try."""

    exit_status: int

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return localize(self.message, "en")


class InputError(FairgradeError):
    """A file or a call that cannot be used."""

    exit_status = 2


class GraderError(FairgradeError):
    """A fault of the grader or its machine, which is never a student's zero."""

    exit_status = 3


class CourseError(GraderError):
    """A fault in the course, for its author to mend."""
