"""What to try after an error."""

from grader.language import Text
from grader.result import Error


def advise(error: Error) -> Text | None:
    return None
