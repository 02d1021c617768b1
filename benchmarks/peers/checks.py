"""The peers' checks: the calls that the bundled course's own suites make, test by test."""

import copy
import io
import pickle
import shutil
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from string import Template
from typing import Any

import click
import pytest

from benchmarks.classes import ANSWERS, EXERCISES, NAMES, SETUP
from benchmarks.environments import ROOT
from benchmarks.peers import replay
from grader.course import load_course

Checks = dict[str, list[Any]]  # by `EXERCISE_SUITE_TEST`: pairs of a request and its right values


def record_checks() -> Checks:
    course, recording = load_course(ROOT), Recording()
    suites = [str(suite) for name in EXERCISES for suite in course.exercises[name].suites]
    with redirect_stdout(io.StringIO()) as log:
        status = pytest.main(["-q", "-p", "no:cacheprovider", *suites], plugins=[recording])
    if status:
        raise click.ClickException(f"The course's suites fail:\n{log.getvalue()}")
    return {test: _with_values(test, requests) for test, requests in recording.requests.items()}


def write_checks(folder: Path, checks: Checks) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(replay.__file__, folder)
    (folder / "checks.pickle").write_bytes(pickle.dumps(checks))


def exercise_of(test: str) -> str:
    return test.partition("_")[0]


class Recording:
    """A pytest plugin that notes what each test asks of the student."""

    def __init__(self) -> None:
        self.requests: Checks = defaultdict(list)

    def pytest_runtest_call(self, item: pytest.Function) -> None:
        test = f"{item.path.parent.name}_{item.path.stem}_{item.originalname}"
        item.funcargs["student"] = Spy(item.funcargs["student"], self.requests[test])


class Spy:
    def __init__(self, student: object, requests: list[Any]) -> None:
        vars(self).update(_spied=student, _requests=requests, _variables={})

    def __setattr__(self, name: str, value: object) -> None:
        self._variables[name] = value
        setattr(self._spied, name, value)

    def __getattr__(self, name: str) -> Any:
        target = getattr(self._spied, name)

        def function(*arguments: object) -> object:
            self._requests.append(copy.deepcopy((name, self._variables, arguments)))
            return target(*arguments)

        return function if callable(target) and not name.startswith("_") else target


def _with_values(test: str, requests: list[Any]) -> list[Any]:
    """Accept the value of any right style, since a prompt may allow several."""
    namespaces: list[dict[str, Any]] = []
    for style in ANSWERS[exercise_of(test)]:
        source = "\n".join([SETUP, ANSWERS["exercise1"][0]["code"], style["code"]])
        namespaces.append({})
        exec(Template(source).substitute({name: name for name in NAMES}), namespaces[-1])
    return [(request, [replay.call(each, *request) for each in namespaces]) for request in requests]
