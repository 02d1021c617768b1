import json
import subprocess
import sys

import pytest

from grader.authoring.scaffold import init_course, new_exercise
from grader.course import load_course
from grader.errors import InputError
from tests.support import ROOT, grade, write


def test_from_nothing_to_a_release_that_grades(tmp_path):
    assert grade("init", "course", cwd=tmp_path).returncode == 0
    course = tmp_path / "course"
    assert grade("new", "squares", "--full", cwd=course).returncode == 0

    verified = grade("verify", "--json", "--jobs", 1, cwd=course)
    [exercise, _release] = json.loads(verified.stdout)["items"]
    assert (verified.returncode, exercise["right_answers"], exercise["mistakes"]) == (0, 2, 1)
    plain = subprocess.run([sys.executable, "-m", "pytest"], cwd=course, capture_output=True)
    assert b"3 passed" in plain.stdout

    assert grade("release", "--out", "release", cwd=course).returncode == 0
    released = (course / "release").rename(tmp_path / "handed out")
    write(released, {"squares.py": "def sum_of_squares(xs): return sum(x * x for x in xs)"})
    student = json.loads(grade("squares.py", "--json", cwd=released).stdout)
    assert (student["score"], student["max_score"], student["unchecked"]) == (1, 10, 9)


def test_a_copy_of_the_bundled_course_is_whole(tmp_path):
    init_course(tmp_path, bundled=True)
    copy, original = load_course(tmp_path), load_course(ROOT)
    assert (copy.assignments, copy.quizzes) == (original.assignments, original.quizzes)
    assert all(exercise.reference.is_file() for exercise in copy.exercises.values())
    assert not list(tmp_path.rglob("*.pyc"))


def test_init_writes_nothing_if_a_file_is_in_the_way(tmp_path):
    write(tmp_path, {"pytest.ini": "mine"})
    with pytest.raises(InputError, match=r"pytest\.ini"):
        init_course(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["../up", "a b", "", "1st", "random", "lessons", "FIRST", "é"])
def test_an_unusable_id_is_refused(tmp_path, name):
    init_course(tmp_path)
    new_exercise(load_course(tmp_path), "first")
    before = set(tmp_path.rglob("*"))
    with pytest.raises(InputError):
        new_exercise(load_course(tmp_path), name)
    assert set(tmp_path.rglob("*")) == before


def test_new_never_falls_back_on_the_bundled_course(tmp_path):
    refused = grade("new", "exercise1", cwd=tmp_path)
    assert refused.returncode == 2
    assert "grade init" in refused.stderr
