"""The author's own code, behind the same interface as a student's but in this process.

That is quicker than a child, and lets a debugger step into a reference solution.
"""

import contextlib
import copy
import io
import sys
import tempfile
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.course import Exercise
from grader.course.settings import read_text
from grader.errors import CourseError
from grader.judge.failures import StudentError
from grader.judge.proxy import Handle
from grader.judge.session import Effect, Session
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
        self.variables_on_loan: object = None
        self.copies: dict[int, Any] = {}  # deepcopy's memo, so that changes last for the test

    def exchange(self, request: bytes) -> bytes:
        runner = self.runner or self._start()
        outer, sys.stdin = sys.stdin, self.keyboard
        try:
            with contextlib.chdir(self.folder), contextlib.redirect_stdout(runner.output):
                return runner.answer(request)
        finally:
            self.keyboard, sys.stdin = sys.stdin, outer

    def call_on_loan(
        self,
        function: Handle,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        variables: Mapping[str, Any],
    ) -> Effect:
        """As if it were the student's own, it sees the `variables` that the test has set."""
        if variables is not self.variables_on_loan:  # another test
            self.variables_on_loan, self.copies = variables, {}
        names = self.runner.names if self.runner else {}
        shared = {
            name: value
            for name, value in variables.items()
            if name in names and not (callable(value) or isinstance(value, Handle))
        }
        own = {name: names[name] for name in shared}
        # Copies, or a hidden input could end up in an object that a public test shows.
        names.update({name: copy.deepcopy(value, self.copies) for name, value in shared.items()})
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                value = self.call(function, arguments, keywords)
            return Effect(value, self.calls[-1].printed, self.calls[-1].changed)
        finally:
            names.update(own)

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
                with contextlib.redirect_stdout(io.StringIO()):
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
