"""Whose questions a submission answers.

Answers are marked for the id that drew them, whatever name the work came in under, so right work
gets its marks. The result records that id, so that borrowing a friend's is seen.
"""

import re
from collections.abc import Iterable

from grader.language import say
from grader.quiz.variants import plain_id
from grader.result import Note


def is_own(claimed: str, student: str) -> bool:
    """Whether a typed id is the student's name in the class, or a whole part such as s1 of s1_a."""
    whole_part = rf"(?<![^\W_]){re.escape(claimed)}(?![^\W_])"
    return bool(claimed and re.search(whole_part, plain_id(student)))


def identity_notes(ids: Iterable[str], student: str | None) -> list[Note]:
    messages = [
        say(
            "These answers are to the questions drawn for the id `{id}`, "
            "and were handed in as `{student}`.",
            id=claimed,
            student=student,
        )
        if claimed
        else say('These answers name no student. Add a line such as `identify("s001")`.')
        for claimed in ids
        if not claimed or (student is not None and not is_own(claimed, student))
    ]
    return [Note(message=message) for message in messages]
