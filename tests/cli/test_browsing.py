"""`grade list`, `grade hint` and `grade start`, which need no engine."""

import json

import pytest
from click.testing import CliRunner

from grader.cli import grade
from tests.support import ROOT, write


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    return lambda *arguments: CliRunner().invoke(grade, arguments, catch_exceptions=False)


@pytest.fixture
def course(tmp_path):
    files = {
        "exercises/course.toml": '[assignments.week1]\nexercises = ["mean"]',
        "exercises/mean/exercise.toml": 'hints = ["Add.", "Divide by $n_1$."]',
        "exercises/mean/mean.py": "def mean(xs): ...",
        "exercises/mean/prompt.en.md": "Find $x^2$.",
        "exercises/mean/data/sub/a.csv": "1",
        "exercises/mean/data/b.csv": "2",
        "exercises/spare/exercise.toml": "",
        "exercises/spare/spare.py": "def spare(): ...",
    }
    return write(tmp_path, files)


def test_the_bundled_course_as_json(run):
    data = json.loads(run("list", "--json").stdout)
    assert [one["id"] for one in data["exercises"][:5]] == [f"exercise{n}" for n in range(1, 6)]
    assert len(data["quizzes"]) == len(list(ROOT.glob("exercises/*/quiz.toml")))
    assert all(quiz["id"] and quiz["questions"] > 0 for quiz in data["quizzes"])


def test_the_list_has_every_exercise_or_one_assignments(run, course):
    assert "spare" in run("list").stdout
    for arguments in (["week1"], ["--assignment", "week1"]):
        text = run("list", *arguments).stdout
        assert "mean" in text and "spare" not in text


def test_a_prompt_comes_without_its_hints(run, course):
    text = run("list", "mean").stdout
    assert "Find x²." in text and "Add." not in text


def test_hints_come_one_at_a_time(run, course):
    first = run("hint", "mean").stdout
    assert "Add." in first and "Divide" not in first and "grade hint mean 2" in first
    assert run("hint", "mean", "2").stdout == "Hint 2 of 2\nDivide by n₁.\n"
    assert run("hint", "mean", "3").exit_code == 2
    assert "no hints" in run("hint", "spare").stdout


@pytest.mark.parametrize("command", ["list", "hint", "start"])
def test_an_unknown_id_gets_a_suggestion(run, course, command):
    result = run(command, "meen")
    assert result.exit_code == 2 and "Did you mean `mean`?" in result.stderr


def test_start_copies_the_stub_prompt_and_data_but_keeps_what_is_there(run, course):
    write(course, {"b.csv": "mine"})
    assert run("start", "Mean.py").exit_code == 0
    assert (course / "mean.py").read_bytes() == b"def mean(xs): ..."
    assert b"<math" in (course / "mean.prompt.html").read_bytes()
    assert [(course / name).read_bytes() for name in ("sub/a.csv", "b.csv")] == [b"1", b"mine"]


@pytest.mark.parametrize(("name", "file"), [("mean", "mean.py"), ("week1", "week1.ipynb")])
def test_start_never_writes_over_work(run, course, name, file):
    write(course, {file: "mine"})
    assert run("start", name).exit_code == 2
    assert (course / file).read_bytes() == b"mine"


def test_start_gives_an_assignments_notebook_and_data(run, course):
    assert run("start", "week1").exit_code == 0
    assert "def mean" in str(json.loads((course / "week1.ipynb").read_bytes())["cells"])
    assert (course / "b.csv").is_file()
