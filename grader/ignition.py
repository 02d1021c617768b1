"""Starting a worker's interpreter.

That is most of the time that one file takes, so `grade` does it before it imports anything else.
"""

import os
import site
import subprocess
import sys
import tempfile
from typing import NamedTuple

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


class Interpreter(NamedTuple):
    process: subprocess.Popen[bytes]
    folder: str  # its own, which it removes at the end of its input


_started_early: list[Interpreter] = []


def start_early() -> None:
    _started_early.append(start())


def start() -> Interpreter:
    if _started_early:
        return _started_early.pop()
    folder = tempfile.mkdtemp(prefix="fairgrade-")
    with open(f"{folder}/log", "wb") as log:  # noqa: PTH123
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "grader.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=folder,
            env=_environment(folder),
            start_new_session=True,  # Ctrl-C is ours to handle, in good order
        )
    return Interpreter(process, folder)


def _environment(folder: str) -> dict[str, str]:
    environment = {name: os.environ[name] for name in _PASSED_ON.split() if name in os.environ}
    return {
        **environment,
        **_FIXED,
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), folder),
        "PYTHONUSERBASE": site.getuserbase(),
        # matplotlib would otherwise list the machine's fonts on every start.
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"),  # noqa: PTH111
    }
