"""Each grader, set up as its users would. Setting up and reading marks are not timed."""

import csv
import json
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from benchmarks.classes import EXERCISES, Cell, Student, code, notebook, write_class
from benchmarks.peers.checks import Checks, exercise_of, write_checks
from benchmarks.timing import CORES, Command, Timing, now, run, timed

Failures = set[tuple[str, str]]  # of a student and an exercise


class Grader(Protocol):
    def grade(self, students: list[Student], folder: Path) -> tuple[Timing, Failures]: ...


@dataclass(frozen=True)
class Fairgrade:
    programs: Path
    options: tuple[str, ...] = ()

    def grade(self, students: list[Student], folder: Path) -> tuple[Timing, Failures]:
        write_class(folder / "class", students)
        batch = ["batch", "class", "--assignment=basics", "--out=out", *self.options]
        timing = timed([self.programs / "grade", *batch], cwd=folder)
        with (folder / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = {row["student"]: row for row in csv.DictReader(file)}
        pairs = [(student.id, exercise) for student in students for exercise in EXERCISES]
        return timing, {(name, item) for name, item in pairs if float(rows[name][item]) < 10}

    def self_check(self, student: Student, folder: Path) -> tuple[Command, str]:
        """The command that checks one notebook, and what it prints if all is right."""
        write_class(folder, [student])
        return [self.programs / "grade", f"{student.id}.ipynb"], "50"


@dataclass(frozen=True)
class Nbgrader:
    programs: Path
    checks: Checks

    REQUIREMENTS = ("nbgrader==0.9.6", "numpy")
    FAILURES = """
        SELECT student_id, base_cell.name FROM grade
        JOIN base_cell ON base_cell.id = cell_id
        JOIN submitted_notebook AS work ON work.id = grade.notebook_id
        JOIN submitted_assignment AS handed_in ON handed_in.id = work.assignment_id
        WHERE auto_score = 0
    """

    def grade(self, students: list[Student], folder: Path) -> tuple[Timing, Failures]:
        self._submit(students, folder)
        start = now()
        for step in ("autograde", "generate_feedback"):
            run([self.programs / "nbgrader", step, "basics"], folder)
        timing = now() - start
        with closing(sqlite3.connect(folder / "gradebook.db")) as gradebook:
            return timing, _by_exercise(gradebook.execute(self.FAILURES))

    def self_check(self, student: Student, folder: Path) -> tuple[Command, str]:
        self._submit([student], folder)
        path = Path("submitted", student.id, "basics", "work.ipynb")
        return [self.programs / "nbgrader", "validate", path], "Success!"

    def _submit(self, students: list[Student], folder: Path) -> None:
        """Release the assignment, and hand in each notebook with the released cells' metadata."""
        source = [_tagged(name, "raise NotImplementedError", solution=True) for name in EXERCISES]
        for test in self.checks:
            cell = f"import replay\nreplay.check_here({test!r}, globals())"
            source.append(_tagged(test, cell, grade=True, points=1))
        write_checks(folder / "source" / "basics", self.checks)
        (folder / "source" / "basics" / "work.ipynb").write_bytes(notebook(source))
        run([self.programs / "nbgrader", "generate_assignment", "basics"], folder)
        release = folder / "release" / "basics"
        released = json.loads((release / "work.ipynb").read_bytes())["cells"]
        metadata = {cell["id"]: cell["metadata"] for cell in released}
        for student in students:
            cells = [
                {**cell, "metadata": metadata.get(cell.get("id"), {})} for cell in student.cells
            ]
            copy = shutil.copytree(release, folder / "submitted" / student.id / "basics")
            (copy / "work.ipynb").write_bytes(notebook(cells + released[len(EXERCISES) :]))


@dataclass(frozen=True)
class Otter:
    programs: Path
    checks: Checks

    REQUIREMENTS = ("otter-grader==7.0.0", "ipykernel", "numpy")
    # One process for the class, as `otter run` for each student would pay its imports each time.
    BATCH = """
import json, pathlib
from otter.api import grade_submission
failures = []
for path in sorted(pathlib.Path("class").glob("*.ipynb")):
    results = grade_submission(str(path), "autograder.zip", quiet=True).results
    failures += [(path.stem, name) for name, result in results.items() if not result.passed_all]
pathlib.Path("failures.json").write_text(json.dumps(failures))
"""
    TEST = """
@test_case(points=1)
def {test}(env):
    import replay
    replay.check_here({test!r}, env)
"""

    def grade(self, students: list[Student], folder: Path) -> tuple[Timing, Failures]:
        self._write_tests(folder)
        run([self.programs / "otter", "generate", "replay.py", "checks.pickle"], folder)
        write_class(folder / "class", students)
        timing = timed([self.programs / "python", "-c", self.BATCH], cwd=folder)
        return timing, _by_exercise(json.loads((folder / "failures.json").read_bytes()))

    def self_check(self, student: Student, folder: Path) -> tuple[Command, str]:
        self._write_tests(folder)
        write_class(folder, [student])
        return [self.programs / "otter", "check", f"{student.id}.ipynb"], "All tests passed!"

    def _write_tests(self, folder: Path) -> None:
        write_checks(folder, self.checks)
        (folder / "tests").mkdir()
        for name in EXERCISES:
            text = f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n"
            tests = [self.TEST.format(test=t) for t in self.checks if exercise_of(t) == name]
            (folder / "tests" / f"{name}.py").write_text(text + "".join(tests), encoding="utf-8")


@dataclass(frozen=True)
class PrairieLearn:
    programs: Path
    checks: Checks

    # It imports the last three without declaring them.
    REQUIREMENTS = (
        *("pytest-prairielearn-grader[notebook]==0.3.1", "numpy"),
        *("pandas", "networkx", "plot-serializer"),
    )
    # `module_sandbox` is its fastest way: one process for each student, and not for each test.
    SUITE = """
import builtins, functools, pytest, replay
from pytest_prairielearn_grader import ConfigObject
autograder_config = ConfigObject(
    student_code_pattern="*.ipynb", sandbox_timeout=30.0, builtin_whitelist=dir(builtins)
)
@pytest.mark.parametrize("test", {tests!r})
def test_check(module_sandbox, test):
    replay.check(test, functools.partial(module_sandbox.query_function, "ask", query_timeout=30))
"""
    # It has no other way to set a student's global variable.
    TRAILER = "import replay\ndef ask(*request): return replay.call(globals(), *request)\n"

    def grade(self, students: list[Student], folder: Path) -> tuple[Timing, Failures]:
        shares = [folder / f"core{core}" for core in range(CORES)]
        for core, share in enumerate(shares):
            write_checks(share, self.checks)
            write_class(share / "test_class", students[core::CORES])
            trailer = f"__import__('site').addsitedir({str(share)!r})\n{self.TRAILER}"
            (share / "test_class" / "trailing_code.py").write_text(trailer, encoding="utf-8")
            suite = self.SUITE.format(tests=list(self.checks))
            (share / "test_class.py").write_text(suite, encoding="utf-8")
        pytest: Command = [self.programs / "pytest", "-q", "--tb=no"]
        commands = [[*pytest, "--rootdir", share, share] for share in shares]
        timing = timed(*commands, cwd=folder, statuses=(0, 1))
        reports = [json.loads((share / "autograder_results.json").read_bytes()) for share in shares]
        tests = [test for report in reports for test in report["tests"]]
        failed = [test["test_id"] for test in tests if test["outcome"] != "passed"]
        return timing, _by_exercise(name.partition("[")[2].split("-") for name in failed)


def _by_exercise(failed_tests: Iterable[Iterable[str]]) -> Failures:
    return {(student, exercise_of(test)) for student, test in failed_tests}


def _tagged(name: str, source: str, **role: object) -> Cell:
    blank = {"grade": False, "solution": False, "locked": False, "task": False}
    tags = {**blank, "schema_version": 3, "grade_id": name, **role}
    return code(source, id=name[:64], metadata={"nbgrader": tags})
