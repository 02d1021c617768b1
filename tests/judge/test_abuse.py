"""Submissions that turn the judge's own work against it."""

import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.result import Status, dump_result
from tests.sandbox.arena import patch_workers
from tests.support import write

COURSE = {
    "exercises/course.toml": "[limits]\nexercise_seconds = 0.2",
    "exercises/load/exercise.toml": "",
    "exercises/load/load.py": "def load(path): ...",
    "exercises/load/data/words.txt": "a b c",
    "solutions/load/load.py": "def load(path):\n    import wave\n    return open(path).read()",
    "solutions/load/test_hidden.py": "def test_a(student): assert student.load('words.txt')",
    "exercises/count/exercise.toml": "builds_on = ['load']\npoints = 1",
    "exercises/count/count.py": "def count(path): ...",
    "exercises/count/data/words.txt": "a b c",
    "exercises/count/test_public.py": "def test_a(student): assert student.count('words.txt') == 3",
    "solutions/count/count.py": "def count(path): return len(open(path).read().split())",
    "solutions/count/key.txt": "the hidden key",
}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with Engine(load_course(write(tmp_path_factory.mktemp("course"), COURSE)), jobs=1) as engine:
        yield engine


def count(engine, code):
    return engine.grade(Job({"a.py": code.encode()}, ("count",)))


def test_a_lent_function_reads_the_exercises_data(engine):
    assert count(engine, "def count(path): return len(load(path).split())").score == 1


def test_a_lent_function_reads_no_secret(engine):
    key = engine.course.secret / "count" / "key.txt"
    stored = dump_result(count(engine, f"def count(path): return load({str(key)!r})"))
    assert b"PermissionError" in stored
    assert b"the hidden key" not in stored


def test_a_full_disk_is_our_fault_even_if_the_program_hides_it(engine, monkeypatch, tmp_path):
    full = "import shutil, types\nshutil.disk_usage = lambda _: types.SimpleNamespace(free=0)"
    patch_workers(monkeypatch, tmp_path, full)
    with Engine(engine.course, jobs=1) as cramped:
        assert count(cramped, "def count(path): return None").status is Status.GRADER_ERROR


def test_endless_restarts_use_up_the_time_for_loading(engine):
    code = "import os\nn = [3]\n" + "n.append(os._exit(0))\n" * 60 + "def count(_): return n[0]"
    [result] = count(engine, code).exercises
    assert result.status is Status.FAILED


def test_replies_that_are_slow_to_read_use_up_the_time_for_loading(engine):
    flood = """
import struct
text = b'["tuple",["list",' + b'["list"],' * 100_000 + b'0],null,"",null]'
reply = struct.pack('<I', len(text)) + text
from grader.sandbox import wire
wire.encode = lambda *_: reply
"""
    code = flood + "wire.n = 1\n" * 60 + "def count(_): return wire.n"
    assert b"took too long in all" in dump_result(count(engine, code))
