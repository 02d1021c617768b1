"""A student child as the judge holds it. Nothing that comes from the child is trusted."""

import os
import re
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from grader.sandbox import scratch, support, wire
from grader.sandbox.channel import Channel
from grader.sandbox.child import Plan
from grader.sandbox.launchers import Launcher
from grader.sandbox.watchdog import Limit, Watchdog

Frame = tuple[str, int, str]  # file name, line, function


class Sandbox(Struct, frozen=True):
    launcher: Launcher
    scratch: Path
    protections: tuple[str, ...]
    secrets: list[str]

    @property
    def confines(self) -> bool:
        return self.protections == support.CONFINED


class Ending(Struct, frozen=True):
    breach: Limit | None
    status: int | None  # None if it was still alive
    frames: list[Frame]


class Child:
    """Raises OSError for our own faults."""

    def __init__(self, sandbox: Sandbox, plan: Plan, files: Mapping[str, bytes]) -> None:
        self.sandbox = sandbox
        scratch.empty(sandbox.scratch)
        scratch.fill(sandbox.scratch, files)
        their_questions, questions = os.pipe()
        answers, their_answers = os.pipe()
        self.stack, their_stack = os.pipe()
        self.channel = Channel(os.fdopen(answers, "rb"), os.fdopen(questions, "wb"))
        theirs = (their_questions, their_answers, their_stack)
        try:
            sandbox.launcher.start(plan, theirs)
        finally:
            for pipe in theirs:
                os.close(pipe)
        self.watchdog = Watchdog(self._greeting(), self.channel, plan)

    def _greeting(self) -> int:
        """The child's process id, which it sends once confined and before any student code runs."""
        try:
            greeting = wire.decode(self.channel.await_answer(bytes))
        except (EOFError, wire.WireError):
            greeting = "it ended at once"
        if not isinstance(greeting, int):
            self.sandbox.launcher.end()
            raise ChildProcessError(f"a process for student code could not start: {greeting}")
        return greeting

    def end(self, hung_up: bool = False) -> Ending:
        exited = hung_up and self.watchdog.has_exited()
        self.watchdog.stop()
        status = self.sandbox.launcher.end()
        frames = self._dumped_stack() if hung_up else []
        os.close(self.stack)
        self.channel.reader.close()
        with suppress(OSError):
            self.channel.writer.close()
        breach = self.watchdog.breach
        # The system call filter keeps a child from sending itself this signal.
        if exited and self.sandbox.confines and not breach and status == -signal.SIGKILL:
            raise ChildProcessError("something outside the grader killed student code")
        return Ending(breach, status if exited else None, frames)

    def _dumped_stack(self) -> list[Frame]:
        if sys.platform == "win32":
            return []
        os.set_blocking(self.stack, False)
        try:
            dump = os.read(self.stack, 1 << 16).decode("latin-1")
        except BlockingIOError:
            return []
        found = re.findall(r'File "([^"\n]{1,500})", line (\d{1,9}) in (\S{1,200})', dump)
        return [(name, int(line), function) for name, line, function in reversed(found)]
