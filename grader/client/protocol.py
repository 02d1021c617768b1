"""What a client and the server say to each other. Either may be the newer, so only add fields."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Raw, Struct

from grader.errors import InputError
from grader.extract.files import MEGABYTE
from grader.language import Text, say

API = "/api/1"
SIGN_IN = "/signin"  # a personal link adds #TOKEN, which browsers send to no server
TOKEN = re.compile(r"fg[0-9a-f]{40}")
MOST_BYTES = 32 * MEGABYTE
MOST_FILES = 100


class Upload(Struct, frozen=True):
    """Sent as MessagePack. Replies are JSON."""

    files: Annotated[dict[str, bytes], Meta(max_length=MOST_FILES)]
    key: str  # the same upload under the same key is one attempt, so it is safe to send again
    assignment: str | None = None


class Receipt(Struct, frozen=True):
    attempt: int
    student: str
    assignment: str
    received: str  # ISO 8601, on the course's clock
    sha256: dict[str, str]  # by file
    attempts_left: int | None
    withheld: bool  # some marks are not shown yet


class Reply(Struct, frozen=True):
    receipt: Receipt
    remarks: list[Text]
    result: Raw  # null until it is graded


class Problem(Struct, frozen=True):
    error: Text


def check_upload(files: Mapping[str, bytes]) -> None:
    if len(files) > MOST_FILES or sum(map(len, files.values())) > MOST_BYTES:
        raise InputError(too_large())


def too_large() -> Text:
    return say(
        "An upload may hold at most {size} MB and {count} files. Clear the notebook's outputs, "
        "leave out data files, and hand in again.",
        size=MOST_BYTES // MEGABYTE,
        count=MOST_FILES,
    )
