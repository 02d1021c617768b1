import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.support import ROOT, grade, write

EXAMPLES = ROOT / "examples"
RIGHT = "def get_predict(x, theta0, theta1):\n    return theta0 + theta1 * x\n"
WRONG = RIGHT.replace("theta0 + ", "")


def small_course(folder, test="assert student.double(2) == 4"):
    return write(
        folder,
        {
            "exercises/course.toml": "",
            "exercises/double/exercise.toml": "points = 5",
            "exercises/double/double.py": "def double(x): ...",
            "exercises/double/test_public.py": f"def test_two(student):\n    {test}\n",
        },
    )


def test_a_right_file_gets_full_marks_and_a_report_beside_it(tmp_path):
    (folder := tmp_path / "我的 work").mkdir()
    shutil.copy(EXAMPLES / "exercise3.py", folder)
    run = grade("我的 work/exercise3.py", cwd=tmp_path)
    report = folder / "exercise3.report.html"
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.endswith(f"Score: 10 / 10\nReport: {report.as_uri()}\n")
    assert "outlierCleaner" in report.read_text(encoding="utf-8")


def test_the_example_notebook_as_json(tmp_path):
    run = grade(EXAMPLES / "homework.ipynb", "--json", "--html", "new/r.html", cwd=tmp_path)
    data = json.loads(run.stdout)
    assert (run.returncode, data["max_score"]) == (1, 50)
    assert {one["id"]: one["mistake"] for one in data["exercises"] if one["score"] < 10} == {
        "exercise3": "signed_residual",
        "exercise4": "division_by_zero",
    }
    assert data["report"] == str(tmp_path / "new" / "r.html")
    assert "<svg" in (tmp_path / "new" / "r.html").read_text(encoding="utf-8")


def test_an_assignment_counts_what_is_missing(tmp_path):
    write(tmp_path, {"a.py": RIGHT})
    run = grade("a.py", "--assignment", "basics", "--lang", "zh", "--jobs", 2, cwd=tmp_path)
    assert run.returncode == 1 and "10 / 50" in run.stdout and "信息熵" in run.stdout
    assert 'lang="zh-Hans"' in (tmp_path / "a.report.html").read_text(encoding="utf-8")


def test_a_file_named_for_an_exercise_is_graded_for_that_one(tmp_path):
    write(tmp_path, {"exercise5.py": RIGHT})
    run = grade("exercise5.py", "--json", "--no-sandbox", cwd=tmp_path)
    statuses = [(one["id"], one["status"]) for one in json.loads(run.stdout)["exercises"]]
    assert (run.returncode, statuses) == (1, [("exercise5", "missing")])


@pytest.mark.parametrize(
    "arguments",
    [["absent.py"], ["cut.ipynb"], ["a.py", "--html", "a.py"], ["--html", "a.py", "cut.ipynb"]],
)
def test_unusable_input_gets_one_message_and_loses_nothing(tmp_path, arguments):
    write(tmp_path, {"a.py": RIGHT, "cut.ipynb": '{"cells": ['})
    run = grade(*arguments, "--json", cwd=tmp_path)
    assert run.returncode == 2
    assert json.loads(run.stdout)["error"] == run.stderr.strip()
    assert (tmp_path / "a.py").read_text(encoding="utf-8") == RIGHT


def test_a_report_that_cannot_be_written_goes_elsewhere(tmp_path):
    write(tmp_path, {"a.py": RIGHT, "a.report.html/blocked": ""})
    run = grade("a.py", "--json", cwd=tmp_path)
    spare = json.loads(run.stdout)["report"]
    os.remove(spare)  # noqa: PTH107
    assert run.returncode == 0 and spare in run.stderr


def test_a_broken_course_is_not_a_zero(tmp_path):
    small_course(tmp_path, test="this is not Python at all")
    write(tmp_path, {"double.py": "def double(x): return 2 * x"})
    run = grade("double.py", cwd=tmp_path)
    assert run.returncode == 3 and "not a zero" in run.stdout and "0 / 5" not in run.stdout


def test_a_course_inside_the_submission_is_passed_over(tmp_path):
    folder = small_course(tmp_path / "s001")
    write(folder, {"a.py": RIGHT})
    for cwd, path in ((tmp_path, "s001/a.py"), (folder, ".")):
        data = json.loads(grade(path, "--json", cwd=cwd).stdout)
        assert [one["id"] for one in data["exercises"]] == ["exercise1"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_grades_each_save_and_outlives_a_deleted_file(tmp_path):
    write(tmp_path, {"a.py": WRONG})
    command = [sys.executable, "-P", "-m", "grader", "a.py", "--watch", "--json", "--lang", "en"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=listen, **pipes) as watcher:
        try:
            assert json.loads(watcher.stdout.readline())["score"] < 10
            (tmp_path / "a.py").unlink()
            assert any("does not exist" in line for line in watcher.stderr)
            write(tmp_path, {"draft": RIGHT})
            (tmp_path / "draft").replace(tmp_path / "a.py")
            assert json.loads(watcher.stdout.readline())["score"] == 10
            watcher.send_signal(signal.SIGINT)
            assert (watcher.wait(60), watcher.stdout.read()) == (130, "")
        finally:
            watcher.kill()
