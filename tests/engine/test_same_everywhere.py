"""A score depends on the file alone."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import msgspec

from benchmarks.classes import EXERCISES, generate
from grader.course import load_course
from grader.engine import Engine, Job
from tests.sandbox.arena import COURSE, FULL, RIGHT
from tests.support import ROOT, grade, solution, write

JOBS = [Job({"a.ipynb": student.notebook}, EXERCISES) for student in generate(6, right_share=0.2)]


def results(work, **options):
    with Engine(load_course(ROOT), **options) as engine:
        pending = [engine.submit(job) for job in work]
        return [msgspec.structs.replace(each.result(), protections=()) for each in pending]


def test_any_order_any_number_of_jobs_forked_or_spawned(monkeypatch):
    expected = results(JOBS, jobs=1)
    assert len({result.score for result in expected}) > 2
    assert results(JOBS[::-1], jobs=3)[::-1] == expected
    monkeypatch.setenv("FAIRGRADE_SPAWN", "1")
    assert results(JOBS[:2], jobs=2, sandbox=False) == expected[:2]


def test_waiting_for_a_core_is_not_counted(tmp_path):
    """The answer needs half of its CPU limit, and gets a seventh of one core."""
    hog = "import time\nend = time.time() + 60\nwhile time.time() < end: pass"
    busy = "import time\ndef square(x):\n    end = time.process_time() + 0.1\n"
    busy += "    while time.process_time() < end: pass\n    return x * x"
    job = Job({"a.py": (RIGHT + busy).encode()}, ("pair", "square"))
    cores = os.sched_getaffinity(0)
    with ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        engine = stack.enter_context(Engine(load_course(write(tmp_path, COURSE)), jobs=1))
        engine.check(job.items)
        for _ in range(6):
            # A session each, since the kernel shares a core between sessions first.
            process = subprocess.Popen([sys.executable, "-c", hog], start_new_session=True)
            stack.enter_context(process)
            stack.callback(process.kill)
        assert engine.grade(job).score == FULL


def test_without_confinement_a_student_can_check_but_a_batch_refuses(tmp_path):
    spawn = {"FAIRGRADE_SPAWN": "1"}
    write(tmp_path, {"class/a.py": solution("exercise1")})
    own = grade("class/a.py", "--json", cwd=tmp_path, env=spawn)
    assert (own.returncode, json.loads(own.stdout)["score"]) == (0, 10)
    refused = grade("batch", "class", "--out", "out", cwd=tmp_path, env=spawn)
    assert refused.returncode == 2
    assert all(way in refused.stderr for way in ("container", "WSL", "--no-sandbox"))


def test_spawned_children_have_time_limits_too(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRGRADE_SPAWN", "1")
    code = RIGHT + "import time\ndef negate(x): time.sleep(5); return -x"
    with Engine(load_course(write(tmp_path, COURSE)), jobs=1, sandbox=None) as engine:
        result = engine.grade(Job({"a.py": code.encode()}, ("pair",)))
    assert (result.score, result.protections) == (7, ("process", "limits"))
