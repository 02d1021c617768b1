"""What a reference solution can lend to a student's program."""

from collections.abc import Iterable
from typing import Any

from grader.judge.proxy import CallableHandle
from grader.judge.session import Session
from grader.sandbox import wire


def lendable(lender: Session, names: Iterable[str]) -> dict[str, Any]:
    """Only data and functions. A class could be lent only as its source, which is secret."""
    offered = {name: lender.get(name) for name in names}
    return {name: value for name, value in offered.items() if _can_leave(lender, value)}


def _can_leave(lender: Session, value: object) -> bool:
    are_functions = []

    def inspect(part: object) -> tuple[()]:
        kinds = lender.classes(part)
        is_own = "builtins.type" in kinds or kinds[0].startswith("__reference__.")
        are_functions.append(isinstance(part, CallableHandle) and not is_own)
        return ()

    wire.encode(value, inspect)
    return all(are_functions)
