"""A real scheduler and workers, as separate processes on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client

from benchmarks.classes import generate, write_class
from grader.classroom.cluster import ClusterEngine
from grader.course import load_course
from grader.engine import Job
from tests.support import ROOT, grade, solution, wait_for, write

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def running(folder, module, *arguments, **environment):
    command = [sys.executable, "-m", f"distributed.cli.{module}", *LOOPBACK, *map(str, arguments)]
    env = {**os.environ, "TMPDIR": str(folder), **environment}
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two workers that can grade, one with another package, and one that cannot confine."""
    folder = tmp_path_factory.mktemp("cluster")
    (folder / "extra/other-1.0.dist-info").mkdir(parents=True)
    contact = folder / "scheduler.json"
    oddities = [{}, {}, {"PYTHONPATH": str(folder / "extra")}, {"FAIRGRADE_SPAWN": "1"}]
    with ExitStack() as stack:
        stack.enter_context(
            running(folder, "dask_scheduler", "--port", 0, "--scheduler-file", contact)
        )
        options = ["--scheduler-file", contact, "--nthreads", 1, "--no-nanny"]
        workers = [
            stack.enter_context(running(folder, "dask_worker", *options, **o)) for o in oddities
        ]
        with Client(scheduler_file=str(contact)) as client:
            client.wait_for_workers(4, timeout=120)
        yield json.loads(contact.read_text())["address"], workers


def test_unfit_workers_are_refused_and_student_code_cannot_reach_the_cluster(cluster):
    address, _ = cluster
    port = int(address.rpartition(":")[2])
    spy = f"""
import socket
def get_predict(x, a, b):
    socket.create_connection(("127.0.0.1", {port})).close()
    return a + b * x
"""
    with ClusterEngine(load_course(ROOT), address) as engine:
        codes = (solution("exercise1"), spy)
        pending = [engine.submit(Job({"exercise1.py": code.encode()})) for code in codes]
        assert [each.result().score for each in pending] == [10, 0]
    reasons = " ".join(refusal["en"] for refusal in engine.refusals)
    assert (engine.jobs, len(engine.refusals)) == (2, 2)
    assert "other-1.0" in reasons
    assert "confinement needs" in reasons


def test_the_grades_are_those_of_a_local_run_though_a_worker_is_killed(cluster, tmp_path):
    address, workers = cluster
    write_class(tmp_path / "class", generate(24))
    assert grade("batch", "class", "--out", "local", cwd=tmp_path).returncode == 0
    command = [sys.executable, "-P", "-m", "grader", "batch", "class", "--out", "remote"]
    with subprocess.Popen([*command, "--cluster", address], cwd=tmp_path) as batch:
        wait_for(lambda: len(list(tmp_path.glob("remote/feedback/*.html"))) >= 2)
        workers[0].kill()
        assert len(list(tmp_path.glob("remote/feedback/*.html"))) < 24
    assert batch.returncode == 0
    assert (tmp_path / "remote/grades.csv").read_bytes() == (
        tmp_path / "local/grades.csv"
    ).read_bytes()


def test_work_that_waits_goes_to_a_worker_that_joins_later(cluster, tmp_path):
    address, workers = cluster
    with ClusterEngine(load_course(ROOT), address) as engine:
        for worker in workers[:2]:
            worker.kill()
            worker.wait()
        pending = engine.submit(Job({"exercise1.py": solution("exercise1").encode()}))
        with running(tmp_path, "dask_worker", address, "--nthreads", 1, "--no-nanny"):
            assert pending.result(60).score == 10


def test_a_bad_address_gets_one_message(tmp_path):
    write(tmp_path, {"class/a.py": solution("exercise1")})
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = grade("batch", "class", "--out", "out", "--cluster", address, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("Cannot reach a Dask scheduler")
