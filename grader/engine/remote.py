"""A worker process as the coordinator holds it. Both ends are trusted, so they speak pickle."""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from grader import ignition
from grader.engine.job import Setup, Task
from grader.errors import CourseError, FairgradeError, GraderError, InputError
from grader.language import say
from grader.result import Result
from grader.sandbox import scratch
from grader.sandbox.descendants import kill_descendants

# For a suite that sleeps for ever. It gives a grader error, so it never decides a score.
_BACKSTOP_SECONDS = 3600


class RemoteWorker:
    def __init__(self, setup: Callable[[], Setup]) -> None:
        self.process, folder = ignition.start()
        self.folder = Path(folder)
        self.setup: Callable[[], Setup] | None = setup  # worked out while the process starts
        self.is_usable = True
        self.closing = threading.Lock()

    def run(self, task: Task) -> Result:
        assert self.process.stdin and self.process.stdout
        self.is_usable = False
        greeting, self.setup = pickle.dumps(self.setup()) if self.setup else b"", None
        backstop = threading.Timer(_BACKSTOP_SECONDS, self.close)
        backstop.daemon = True
        backstop.start()
        try:
            self.process.stdin.write(greeting + pickle.dumps(task))
            self.process.stdin.flush()
            reply: Result | FairgradeError = pickle.load(self.process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            reply = GraderError(say("A grading process died. {detail}", detail=self._last_words()))
        finally:
            backstop.cancel()
        self.is_usable = not task.last and isinstance(reply, Result | CourseError | InputError)
        if isinstance(reply, FairgradeError):
            raise reply
        return reply

    def dismiss(self) -> None:
        """At the end of its input, a worker ends its own processes."""
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    def close(self) -> None:
        with self.closing:
            self.dismiss()
            try:
                self.process.wait(0.5)
            except subprocess.TimeoutExpired:
                kill_descendants(self.process.pid)
                self.process.kill()
                self.process.wait()
            assert self.process.stdout
            self.process.stdout.close()
            scratch.remove(self.folder)

    def _last_words(self) -> str:
        with suppress(OSError):
            return (self.folder / "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
        return ""
