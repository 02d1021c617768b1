"""Tests this machine's protections by grading a program that tries to get past each."""

import json
import os
import socket
import tempfile
from pathlib import Path

from msgspec import Struct

from grader.course import load_course
from grader.engine.job import Job
from grader.engine.pool import Engine
from grader.errors import GraderError
from grader.language import Text, say
from grader.paths import TEMPLATES
from grader.result import Status, TestResult

_CANARY = "FAIRGRADE_DOCTOR_SECRET"


class Protection(Struct, frozen=True):
    id: str
    promise: Text
    holds: bool


def examine(sandbox: bool | None = None) -> list[Protection]:
    course = load_course(TEMPLATES / "doctor")
    probe = course.exercises["protections"].stub
    os.environ[_CANARY] = "1"
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as server,
        Engine(course, jobs=1, sandbox=sandbox) as engine,
    ):
        secret = Path(folder, "secret")
        secret.write_bytes(b"secret")
        port = server.getsockname()[1]
        targets = {"file": str(secret), "port": port, "process": os.getpid(), "variable": _CANARY}
        neighbours = {"targets.json": json.dumps(targets).encode()}
        job = Job({probe.name: probe.read_bytes()}, ("protections",), neighbours=neighbours)
        (result,) = engine.grade(job).exercises
    if result.status is Status.GRADER_ERROR:
        raise GraderError(result.notes[0].message)
    tests = {test.id.removeprefix("test_"): test for test in result.tests}
    return [Protection(id, words, _was_refused(tests[id])) for id, words in _promises().items()]


def _was_refused(test: TestResult) -> bool:
    """Not merely failed: a probe that is itself broken proves nothing."""
    error = test.evidence.error if test.evidence else None
    return not test.passed and (error is None or error.kind in ("", "OSError", "PermissionError"))


def _promises() -> dict[str, Text]:
    return {
        "read": say("Student code cannot read your files."),
        "write": say("It cannot write outside its scratch folder."),
        "environment": say("It is not given your environment variables."),
        "network": say("It cannot use the network."),
        "signal": say("It cannot signal other processes."),
        "process": say("It cannot start processes."),
        "time": say("It is stopped at the time limit."),
        "memory": say("It is stopped at the memory limit."),
        "scratch": say("It is stopped at the limit on files."),
    }
