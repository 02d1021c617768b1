"""What this machine can do for us, found out without loading numpy."""

import os
import sys
from functools import cache

from grader.language import Text, say

ALWAYS = ("process", "limits")
CONFINED = (*ALWAYS, "files", "syscalls")


def can_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("FAIRGRADE_SPAWN") != "1"


def obstacle_to_confinement() -> Text | None:
    if not can_fork():
        return say("confinement needs Linux and forked processes")
    return _obstacle_on_linux()


@cache
def _obstacle_on_linux() -> Text | None:
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except py_landlock.LandlockError:
        return say("Landlock, which came with Linux 5.13, is missing or switched off")
    try:
        import pyseccomp
    except (OSError, RuntimeError):
        return say("the libseccomp library is not installed")
    return None if pyseccomp.get_api() > 1 else say("this kernel has no seccomp filters")


def protections(sandbox: bool | None) -> tuple[str, ...]:
    """What is in force when confinement is demanded (True), welcome (None) or declined."""
    confined = sandbox if sandbox is not None else not obstacle_to_confinement()
    return CONFINED if confined else ALWAYS
