"""A bound on the judge's own work, which a huge result or a broken suite could make endless."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from grader.judge.failures import Stopped
from grader.language import say
from grader.result import Error


@contextmanager
def patience(cpu_seconds: float) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    _install()
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds, 0.1)  # again, should it be swallowed
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@cache
def _install() -> None:
    def give_up(*_: object) -> None:
        raise Stopped(Error(kind="", message=say("Checking the result took too long.")))

    signal.signal(signal.SIGPROF, give_up)
