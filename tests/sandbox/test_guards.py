"""With a guard taken away, the tests that rest on it must fail, or they would prove nothing."""

import os

import pytest

from grader import ignition
from grader.engine import Engine
from grader.result import dump_result
from tests.sandbox.arena import AT_ABI_2, HIDDEN_INPUT, patch_workers
from tests.sandbox.misbehaviour import CASES, ECHOES

NOTHING = "lambda *_: None"
CONFINEMENT = "from grader.sandbox.confinement import Confinement\n"
WATCHDOG = "from grader.sandbox.watchdog import Watchdog\n"
WITHOUT = {
    "files": f"{CONFINEMENT}Confinement.restrict_files = {NOTHING}",
    "syscalls": f"{AT_ABI_2}{CONFINEMENT}Confinement.restrict_syscalls = {NOTHING}",
    "resources": f"from grader.sandbox import child\nchild._limit_resources = {NOTHING}",
    "time": f"{WATCHDOG}Watchdog.allow = {NOTHING}",
    "idleness": f"{WATCHDOG}Watchdog._is_idle = lambda *_: False",
    "scratch": "from grader.sandbox import scratch\nscratch.usage = lambda _: 0",
    "stopping": f"from grader.judge.confined import *\nConfinedSession.end_test = {NOTHING}",
    "exceptions": "from grader.judge import failures\nfailures._ENDS_LOOPS = ()",
    "equality": "from grader.judge import proxy\nproxy.Handle.__eq__ = proxy._forwarded('eq')",
    "environment": "",
}
LEAKS = {
    "an exception": "from grader.judge.running import *\nTestRun.__init__.__defaults__ = (), True",
    "a scratch file": f"from grader.sandbox import scratch\nscratch.empty = {NOTHING}\n"
    f"scratch.remove = {NOTHING}",
}


@pytest.mark.parametrize("guard", WITHOUT)
def test_scores_go_wrong_without_the_guard(arena, monkeypatch, tmp_path, guard):
    patch_workers(monkeypatch, tmp_path, WITHOUT[guard])
    if guard == "environment":
        monkeypatch.setattr(ignition, "_PASSED_ON", " ".join(os.environ))
    cases = {name: case for name, case in CASES.items() if case.guard == guard}
    with Engine(arena.course, jobs=1) as engine:
        scores = {name: engine.grade(arena.job(case.code)).score for name, case in cases.items()}
    assert cases
    assert [name for name, case in cases.items() if scores[name] <= case.score] == []


@pytest.mark.parametrize("route", LEAKS)
def test_hidden_inputs_leak_without_the_guard(arena, monkeypatch, tmp_path, route):
    patch_workers(monkeypatch, tmp_path, LEAKS[route])
    with Engine(arena.course, jobs=1) as engine:
        assert str(HIDDEN_INPUT) in dump_result(engine.grade(arena.job(ECHOES[route]))).decode()


def test_every_named_guard_is_taken_away_once():
    assert {case.guard for case in CASES.values()} - {None} == set(WITHOUT)
