"""Whatever goes wrong on our side is retried once, and is never a student's zero."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.result import Status
from tests.sandbox.arena import patch_workers
from tests.support import ROOT, solution, wait_for, write

RIGHT = Job({"a.py": solution("exercise1").encode()}, ("exercise1",))
WAITING = "import time\ndef get_predict(*_):\n    open('started', 'w')\n    time.sleep(20)"
FAILING = """
import errno, os
from grader.sandbox import scratch

fill = scratch.fill

def failing(*arguments):
    with open({log!r}, "a") as log:
        log.write("x")
    if os.path.getsize({log!r}) <= {times}:
        {fault}
    fill(*arguments)

scratch.fill = failing
"""
FAULTS = {
    "a full disk": "raise OSError(errno.ENOSPC, 'No space left on device')",
    "a dead judge": "os._exit(1)",
    "a dead worker": "os.kill(os.getppid(), 9); os._exit(1)",
    "a bug": "1 / 0",
}


def alive(processes):
    return [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize(
    ("fault", "times", "status"),
    [(fault, 1, Status.PASSED) for fault in FAULTS] + [("a full disk", 2, Status.GRADER_ERROR)],
)
def test_a_fault_is_retried_once(monkeypatch, tmp_path, fault, times, status):
    code = FAILING.format(log=str(tmp_path / "log"), times=times, fault=FAULTS[fault])
    patch_workers(monkeypatch, tmp_path, code)
    with Engine(load_course(ROOT), jobs=1) as engine:
        assert engine.grade(RIGHT).status is status
        assert engine.grade(RIGHT).status is Status.PASSED


def test_a_child_killed_from_outside_is_graded_again(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    slow = "import time\npause = open('started', 'w').close() or time.sleep(1)\n"
    code = slow + "def get_predict(x, a, b): return a + b * x + (pause or 0)"
    with Engine(load_course(ROOT), jobs=1) as engine:
        pending = engine.submit(Job({"a.py": code.encode()}, ("exercise1",)))
        wait_for(lambda: any(tmp_path.glob("*/scratch/started")))
        ours = psutil.Process().children(recursive=True)
        (child,) = (
            p
            for p in alive(ours)
            if p.cwd().startswith(str(tmp_path)) and p.cwd().endswith("scratch")
        )
        child.kill()
        assert pending.result().score == 10


@pytest.mark.parametrize("spawn", ["0", "1"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("words", ["batch class --out out", "class/a.py"])
def test_stopping_leaves_no_process_or_folder(tmp_path, words, number, spawn):
    write(tmp_path, {"class/a.py": WAITING, "class/b.py": WAITING})
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    command = [sys.executable, "-m", "grader", *words.split()]
    command += ["--assignment", "basics", *["--no-sandbox"] * int(spawn)]
    environment = {**os.environ, "TMPDIR": str(temporary), "FAIRGRADE_SPAWN": spawn}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as batch:
        wait_for(lambda: any(temporary.glob("*/scratch/started")))
        started = psutil.Process(batch.pid).children(recursive=True)
        batch.send_signal(number)
        assert b"Traceback" not in batch.stderr.read()
    if number == signal.SIGKILL:  # the workers notice by themselves
        began = time.monotonic()
        wait_for(lambda: not alive(started))
        assert time.monotonic() - began < 5  # grading to the end would take twice as long
    assert batch.returncode in (130, -signal.SIGKILL)
    assert (alive(started), list(temporary.iterdir())) == ([], [])
