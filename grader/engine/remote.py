"""A worker process as the coordinator holds it. Both ends are trusted, so they speak pickle."""

import json
import os
import pickle
import site
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.course import Course
from grader.engine.job import Task
from grader.errors import CourseError, FairgradeError, GraderError, InputError
from grader.language import say
from grader.result import Result
from grader.sandbox import scratch, support

# Student code inherits the worker's environment, so it holds only what Python needs to run.
_PASSED_ON = """PATH LD_LIBRARY_PATH DYLD_LIBRARY_PATH SYSTEMROOT PYTHONHOME PYTHONPATH
    PYTHONNOUSERSITE OPENBLAS_CORETYPE OPENBLAS_L2_SIZE FAIRGRADE_SPAWN"""
_FIXED = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "ignore",
    "TZ": "UTC",
    "MPLBACKEND": "Agg",
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",  # or every thread would map 64 MB of the memory limit
}
# For a suite that sleeps for ever. It gives a grader error, so it never decides a score.
_BACKSTOP_SECONDS = 1800


class RemoteWorker:
    def __init__(self, course: Course, sandbox: bool | None, secrets: Sequence[Path]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="fairgrade-")).resolve()
        self.greeting = pickle.dumps(course)
        self.is_usable = True
        self.closing = threading.Lock()
        limits = [exercise.limits.exercise_seconds for exercise in course.exercises.values()]
        self.backstop = _BACKSTOP_SECONDS + 10 * sum(limits)
        setup = json.dumps([sandbox, [str(path.resolve()) for path in secrets]])
        try:
            with (self.folder / "log").open("wb") as log:
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "grader.engine.worker", setup],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=self.folder,
                    env=_environment(self.folder),
                    start_new_session=True,  # Ctrl-C is ours to handle, in good order
                )
        except OSError:
            scratch.remove(self.folder)
            raise

    def run(self, task: Task) -> Result:
        assert self.process.stdin and self.process.stdout
        self.is_usable = False
        backstop = threading.Timer(self.backstop, self.close)
        backstop.daemon = True
        backstop.start()
        try:
            self.process.stdin.write(self.greeting + pickle.dumps(task))
            self.process.stdin.flush()
            self.greeting = b""
            reply: Result | FairgradeError = pickle.load(self.process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            reply = GraderError(say("A grading process died. {detail}", detail=self._last_words()))
        finally:
            backstop.cancel()
        # Without fork, a worker is its own judge, and so serves once.
        self.is_usable = support.can_fork() and isinstance(reply, Result | CourseError | InputError)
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
                self._kill()
            assert self.process.stdout
            self.process.stdout.close()
            scratch.remove(self.folder)

    def _kill(self) -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            worker = psutil.Process(self.process.pid)
            for process in [*reversed(worker.children(recursive=True)), worker]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def _last_words(self) -> str:
        with suppress(OSError):
            return (self.folder / "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
        return ""


def _environment(folder: Path) -> dict[str, str]:
    environment = {name: os.environ[name] for name in _PASSED_ON.split() if name in os.environ}
    return {
        **environment,
        **_FIXED,
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(folder)),
        "PYTHONUSERBASE": site.getuserbase(),
        # matplotlib would otherwise list the machine's fonts on every start.
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"),  # noqa: PTH111
    }
