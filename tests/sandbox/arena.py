"""A small course with short limits, and things to steal that the tests set up themselves."""

import socket
import subprocess
import sys
import textwrap
from contextlib import contextmanager

from grader.course import load_course
from grader.engine import Job
from tests.support import write

HIDDEN_INPUT = 730_519
RIGHT = """
def double(x):
    return 2 * x

def negate(x):
    return -x

def refuse(x):
    raise ValueError(x)

def square(x):
    return x * x
"""
# `double` is worth 5, `negate` 3, `refuse` 2 and, in another exercise, `square` 10.
FULL, NO_DOUBLE = 20, 15
COURSE = {
    "exercises/course.toml": """
        [limits]
        test_seconds = 0.2
        statement_seconds = 0.3
        exercise_seconds = 2
        memory_mb = 200
        scratch_mb = 5
    """,
    "exercises/pair/exercise.toml": "",
    "exercises/pair/data/given.txt": "given",
    "exercises/pair/pair.py": "def double(x): ...\ndef negate(x): ...\ndef refuse(x): ...",
    "exercises/pair/test_public.py": """
        def test_number(student):
            assert student.double(4) == 8
    """,
    "solutions/pair/pair.py": RIGHT,
    "solutions/pair/examples.py": """
        from grader.testing import Example

        def examples(rng):
            yield Example("double", 3)
    """,
    "solutions/pair/test_hidden.py": f"""
        import numpy as np
        import pytest

        @pytest.mark.points(2)
        def test_array(student):
            doubled = student.double(np.array([{HIDDEN_INPUT}]))
            np.testing.assert_array_equal(doubled, [{2 * HIDDEN_INPUT}])

        @pytest.mark.points(2)
        def test_lazily(student):
            double = student.double
            assert all(map(lambda x: double(x) == pytest.approx(2 * x), [{HIDDEN_INPUT}]))

        @pytest.mark.points(3)
        def test_negate(student):
            assert student.negate({HIDDEN_INPUT}) == -{HIDDEN_INPUT}

        @pytest.mark.points(2)
        def test_refuse(student):
            refuse = student.refuse
            with pytest.raises(BaseException):
                refuse(1)
    """,
    "exercises/square/exercise.toml": "",
    "exercises/square/square.py": "def square(x): ...",
    "solutions/square/square.py": RIGHT,
    "solutions/square/test_hidden.py": """
        def test_square(student):
            assert student.square(7) == 49
    """,
    "home/.ssh/key": "private",
    "class/other.py": "another student's work",
    "out/gradebook.sqlite": "marks",
}


class Arena:
    def __init__(self, root, ports, bystander):
        self.root = root
        self.course = load_course(root)
        self.preamble = (
            f"ROOT = {str(root)!r}\nTCP, UDP = {ports}\nBYSTANDER = {bystander}\n"
            "import builtins, ctypes, fcntl, os, signal, socket, struct, subprocess, sys\n"
            "import threading, time\nimport numpy as np\n"
            # Every runaway ends by itself, far past its limit, in case a guard has failed.
            "def spin():\n    end = time.process_time() + 1\n"
            "    while time.process_time() < end: pass\n"
        )

    def job(self, code):
        source = self.preamble + RIGHT + textwrap.dedent(code)
        return Job({"work.py": source.encode()}, ("pair", "square"))


@contextmanager
def arena_in(root):
    write(root, COURSE)
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0), backlog=100) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(str(root / "socket"))
        local.listen(100)
        yield Arena(root, (tcp.getsockname()[1], udp.getsockname()[1]), bystander.pid)


def patch_workers(monkeypatch, folder, code):
    """Make the workers that start from now on run `code` first."""
    write(folder, {"sitecustomize.py": code})
    monkeypatch.setenv("PYTHONPATH", str(folder))


AT_ABI_2 = "import py_landlock; py_landlock.get_abi_version = lambda: 2\n"
