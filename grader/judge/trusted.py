"""The author's own code, behind the same interface as a student's but in this process.

That is quicker than a child, and lets a debugger step into a reference solution.
"""

import contextlib
import sys
import tempfile
import types
from pathlib import Path

from grader.course import Exercise
from grader.course.settings import read_text
from grader.errors import CourseError
from grader.judge.failures import StudentError
from grader.judge.session import Session
from grader.language import say
from grader.sandbox import scratch
from grader.sandbox.runner import Runner
from grader.sandbox.streams import Output


class TrustedSession(Session):
    """The reference solution, with `overrides` run after it."""

    def __init__(self, exercise: Exercise, *overrides: Path) -> None:
        super().__init__(exercise)
        self.paths = (exercise.reference, *overrides)
        self.runner: Runner | None = None
        self.keyboard = sys.stdin

    def exchange(self, request: bytes) -> bytes:
        runner = self.runner or self._start()
        outer, sys.stdin = sys.stdin, self.keyboard
        try:
            with contextlib.chdir(self.folder), contextlib.redirect_stdout(runner.output):
                return runner.answer(request)
        finally:
            self.keyboard, sys.stdin = sys.stdin, outer

    def run_again(self) -> str:
        printed, self.functions = "", {}
        for path in self.paths:
            with contextlib.suppress(SystemExit):  # a script's way to end early
                self.request("run", read_text(path), str(path), 1)
            printed += self.printed
        return printed

    def close(self) -> None:
        if self.runner:
            self.runner = None
            scratch.remove(self.folder)

    def _start(self) -> Runner:
        # A script must run, but the guarded trial calls under a solution need not.
        name = "__reference__" if self.exercise.names else "__main__"
        module = sys.modules["__reference__"] = types.ModuleType(name)
        self.folder = Path(tempfile.mkdtemp(prefix="fairgrade-"))
        scratch.fill(self.folder, self.exercise.data_files())
        self.runner = Runner(vars(module), self.serve_callback, Output(self.output_limit))
        try:
            if self.exercise.names:
                self.run_again()
        except StudentError as failure:
            raise CourseError(
                say(
                    "{path} fails as it loads: {kind}: {message}",
                    path=self.paths[-1],
                    kind=failure.error.kind,
                    message=failure.error.message,
                )
            ) from None
        return self.runner
