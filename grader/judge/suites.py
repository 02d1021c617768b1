"""Collects a course's suites with real pytest, and fixes what each test is worth."""

import os
import sys
import types
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from fractions import Fraction
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from msgspec import Struct
from msgspec.structs import replace

from grader.course import Course, Exercise
from grader.errors import CourseError
from grader.judge import plugin
from grader.judge.vacuous import refuse_vacuous_checks
from grader.language import Text, from_docstring, say
from grader.points import exact, rounded, total
from grader.sandbox import scratch

_UNUSED_PLUGINS = """cacheprovider debugging doctest faulthandler junitxml legacypath logging
    pastebin setuponly setupplan stepwise subtests terminal terminalprogress threadexception
    tmpdir unittest unraisableexception warnings"""


class Check(Struct, frozen=True):
    """One test function. Its parametrized cases share its points."""

    id: str
    title: Text
    advice: Text | None
    hidden: bool
    points: Fraction
    cases: tuple[pytest.Function, ...]


class Suites:
    def __init__(self, course: Course, scratch: Path) -> None:
        self.course = course
        self.scratch = scratch
        self.collected: dict[str, list[Check] | CourseError] = {}
        self.problems: dict[Path, str] = {}
        self.session: pytest.Session | None = None
        self.folders: dict[Path, pytest.Collector] = {}
        for folder in (course.public, course.secret):
            # Not through sys.path: a submission that lies in the course could shadow a library.
            spec = ModuleSpec(folder.name, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[folder.name] = module_from_spec(spec)

    def checks(self, exercise: Exercise) -> list[Check]:
        self.collect([exercise.id])
        found = self.collected[exercise.id]
        if isinstance(found, CourseError):
            raise found
        return found

    def collect(self, ids: Iterable[str]) -> None:
        known = self.course.exercises
        exercises = [known[id] for id in ids if id in known and id not in self.collected]
        found = self._find_tests([path for exercise in exercises for path in exercise.suites])
        for exercise in exercises:
            try:
                self.collected[exercise.id] = self._checks_of(exercise, found)
            except CourseError as error:
                self.collected[exercise.id] = error

    @pytest.fixture
    def tmp_path(self) -> Iterator[Path]:
        """In place of pytest's, which student code could not reach."""
        folder = self.scratch / f"tmp{plugin.TRIAL.get().seed}"
        folder.mkdir()
        yield folder
        scratch.remove(folder)

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self) -> bool:
        """pytest skips this hook on the way to a suite, and we want nothing else."""
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_directory(self, path: Path) -> Generator[None, Any, pytest.Collector]:
        """We collect again and again, but a conftest.py serves only its folder's first node."""
        return self.folders.setdefault(path, (yield))

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str, obj: object) -> None:
        """pytest would pass over such a class, and wrong work could then get its points."""
        if (
            isinstance(obj, type)
            and any(key.startswith("test") and callable(getattr(obj, key)) for key in dir(obj))
            and (name.startswith("Test") or hasattr(obj, "assertEqual"))
            and any({"__init__", "__new__"} & vars(base).keys() for base in obj.__mro__[:-1])
        ):
            raise CourseError(
                say("`{name}` must be a plain class, with no `__init__` or unittest.", name=name)
            )

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        """The points of a skipped file would go to the other tests."""
        if (report := (yield)).skipped:
            self.problems[collector.path] = report.longrepr[-1]
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[object]) -> None:
        if call.when == "collect" and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.problems[node.path] = f"{type(error).__name__}: {error}"

    def _find_tests(self, paths: list[Path]) -> dict[Path, list[pytest.Function]]:
        found = defaultdict(list)
        try:
            if paths:
                self.session = self.session or self._start_pytest()
                for item in self.session.perform_collect(list(map(str, paths))):
                    if isinstance(item, pytest.Function):
                        found[item.path].append(item)
        except (Exception, pytest.skip.Exception) as error:
            if len(paths) > 1 and self.session:  # one folder's fault must not spoil the others
                return {path: self._find_tests([path])[path] for path in paths}
            self.problems |= dict.fromkeys(paths, str(error))
        return found

    def _checks_of(
        self, exercise: Exercise, found: dict[Path, list[pytest.Function]]
    ) -> list[Check]:
        _check_parts(exercise, self.course.has_solutions)
        for path, reason in self.problems.items():
            if any(suite.is_relative_to(path) for suite in exercise.suites):
                message = say("{path} cannot be loaded: {reason}", path=path, reason=reason)
                raise CourseError(message)
        for path in exercise.suites:
            refuse_vacuous_checks(path)
        functions = [item for path in exercise.suites for item in found[path]]
        if not self.course.has_solutions:
            functions = [item for item in functions if "reference" not in item.fixturenames]
        tests = defaultdict(list)  # pytest interleaves the cases that share a wider fixture
        for item in functions:
            tests[item.parent, item.originalname].append(item)
        return _price(exercise, list(map(tuple, tests.values())), self.course.has_solutions)

    def _start_pytest(self) -> pytest.Session:
        root = self.course.root
        options = [f"--rootdir={root}", f"--confcutdir={root}", f"--config-file={os.devnull}"]
        options += ["--import-mode=importlib", "--strict-markers", "--capture=no"]
        options += ["--disable-plugin-autoload", *(f"-pno:{n}" for n in _UNUSED_PLUGINS.split())]
        config = _prepareconfig([*options, str(self.course.public)], [plugin, self])
        config._do_configure()
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        return session


def _check_parts(exercise: Exercise, has_solutions: bool) -> None:
    for library in exercise.requires:
        if not find_spec(library.partition(".")[0]):
            raise CourseError(
                say(
                    "{exercise} needs {library}, which is not installed. Install it beside "
                    "Fairgrade; the `course` extra has what the bundled course needs.",
                    exercise=exercise.id,
                    library=library,
                )
            )
    if has_solutions and not exercise.reference.is_file():
        raise CourseError(say("{path} is missing. Write the solution.", path=exercise.reference))


def _price(
    exercise: Exercise, tests: list[tuple[pytest.Function, ...]], complete: bool
) -> list[Check]:
    marked = [_marked_points(cases) for cases in tests]
    left = exercise.points - total(points for points in marked if points is not None)
    sharing = marked.count(None)
    if left < 0 or (sharing and not left) or (left and not sharing and complete):
        raise CourseError(
            say(
                "{path}: `points` is {points}, but the tests claim {claimed}. Change `points` or "
                "the tests' `@pytest.mark.points`; unmarked hidden tests share what is left.",
                path=exercise.public / "exercise.toml",
                points=rounded(exercise.points),
                claimed=rounded(exercise.points - left),
            )
        )
    checks: dict[str, Check] = {}
    for cases, points in zip(tests, marked, strict=True):
        check = _check(cases, left / sharing if points is None else points)
        if check.id in checks:  # an instructor's mark must name one test
            check = replace(check, id=f"hidden.{check.id}")
        checks[check.id] = check
    return list(checks.values())


def _marked_points(cases: tuple[pytest.Function, ...]) -> Fraction | None:
    item = cases[0]
    on_cases = (mark for case in cases if hasattr(case, "callspec") for mark in case.callspec.marks)
    if any(mark.name == "points" for mark in on_cases):
        raise CourseError(
            say(
                "{path}: `points` is on a case of {test}. Put it on the function, whose cases "
                "share it equally.",
                path=item.path,
                test=item.originalname,
            )
        )
    if not (mark := item.get_closest_marker("points")):
        return None if item.path.name == "test_hidden.py" else Fraction(1)
    match mark.args:
        case [int() | float() | Fraction() as points] if 0 <= points < 1e6:
            return exact(points + 0)
    raise CourseError(
        say(
            "{path}: `points` on {test} takes one number, 0 or more.",
            path=item.path,
            test=item.name,
        )
    )


def _check(cases: tuple[pytest.Function, ...], points: Fraction) -> Check:
    first = cases[0]
    function: types.FunctionType = first.function
    paragraphs = {
        language: words.partition("\n\n")
        for language, words in from_docstring(function.__doc__ or "").items()
    }
    title = {language: " ".join(parts[0].split()) for language, parts in paragraphs.items()}
    classes = [node.name for node in first.listchain() if isinstance(node, pytest.Class)]
    return Check(
        id=".".join([*classes, first.originalname]),
        title=title or first.originalname.removeprefix("test_").replace("_", " ").capitalize(),
        advice={language: parts[2] for language, parts in paragraphs.items() if parts[2]} or None,
        hidden=first.path.name == "test_hidden.py",
        points=points,
        cases=cases,
    )
