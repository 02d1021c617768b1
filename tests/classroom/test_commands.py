import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.classroom.exports import gradescope
from grader.classroom.exports.gradescope import bundle
from grader.cli import grade as command
from tests.classroom.samples import RIGHT, SQUARES, rows, totals
from tests.support import grade, solution, write


def run(*words):
    return CliRunner().invoke(command, list(map(str, words)), env={"LANGUAGE": "en"})


def test_a_folder_of_basics_just_works(tmp_path):
    write(tmp_path, {"class/s1.py": solution("exercise1"), "class/s2.ipynb": ""})
    done = grade("batch", "class", "--out", "out", "--json", "--no-sandbox", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    told = json.loads(done.stdout)
    assert (told["assignment"], told["max_score"], told["graded"]) == ("basics", 50, 2)
    assert [one["total"] for one in told["students"]] == [10, 0]
    assert told["attention"]["unreadable"][0]["subject"] == "s2"
    assert {"grades.csv", "index.html", "gradebook.sqlite", "feedback"} <= {
        path.name for path in (tmp_path / "out").iterdir()
    }


def test_decisions_update_the_folder_and_leave_a_history(room):
    room.set_rules(timezone="UTC", due="2030-03-01", late=[{"percent": 50}])
    room.grade(archive={"Lab_s1_attempt_2030-03-04-21-07-55_a.py": SQUARES})
    out = ("--out", room.out, "--by", "teacher")
    marked = run("mark", "s1", "9", "--on", "double", "--reason", "Appeal", *out)
    assert "14 -> 19" in marked.output
    assert run("comment", "s1", "Well argued", *out).exit_code == 0
    assert totals(room.out) == {"s1": "19"}
    assert "Well argued" in room.page("s1")
    assert "Appeal" not in room.page("s1")
    assert run("mark", "s1", "--on", "double", *out).exit_code == 2
    run("mark", "s1", "--on", "double", "--undo", *out)
    run("extend", "s1", "2030-03-05", *out)
    run("received", "s1", "2030-03-06T10:00", *out)
    assert room.grade(archive={"Lab_s1_attempt_2030-03-04-21-07-55_a.py": SQUARES}) == {"s1": "7"}
    run("drop", "s1", *out)
    assert totals(room.out) == {}
    lines = run("history", "--out", room.out).output.splitlines()
    assert len(lines) == 6
    assert lines[0].endswith("s1  mark double: 9  (teacher: Appeal)")
    assert "withdrawn" in lines[2]


def test_export_writes_beside_the_gradebook_and_never_over_its_input(room):
    room.grade({"s1.py": RIGHT})
    assert run("export", "csv", room.out).exit_code == 0
    assert rows((room.out / "lab-marks.csv").read_bytes())[0]["total"] == "20"
    template = room.file("lms.csv", "Username,Lab 2 |5\ns1,\n")
    assert (
        run("export", "blackboard", room.out, "--fill", template, "--out", template).exit_code == 2
    )
    assert run("export", "csv", room.out, "--out", room.out / "gradebook.sqlite").exit_code == 2
    assert "no gradebook" in run("export", "csv", room.source).output


def test_export_of_a_quiz(small_course, tmp_path):
    course = ("--course", small_course.root)
    assert run("export", "gift", *course, "--out", tmp_path).exit_code == 0
    assert "What is 1 + 1?" in (tmp_path / "thoughts.gift.txt").read_text(encoding="utf-8")
    assert "The course has: thoughts" in run("export", "qti", "typo", *course).output


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_gradescope_bundle_runs_in_its_folder_layout(small_course, small_engine, tmp_path):
    confined = "files" in small_engine.protections
    archive = zipfile.ZipFile(io.BytesIO(bundle(small_course, "lab", "en", confined)))
    archive.extractall(tmp_path / "source")
    assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    assert b"numpy==" in archive.read("requirements.txt")
    subprocess.run(["bash", "-n", tmp_path / "source/setup.sh"], check=True)
    (tmp_path / "venv").symlink_to(Path(sys.prefix))  # in place of what setup.sh installs
    metadata = json.dumps({"users": [{"email": "s1@example.org"}]})
    write(tmp_path, {"submission/lab.py": SQUARES, "submission_metadata.json": metadata})

    def autograde():
        script = ["bash", "source/run_autograder"]
        return subprocess.run(script, cwd=tmp_path, timeout=120, capture_output=True, text=True)

    assert autograde().stderr == ""
    text = (tmp_path / "results/results.json").read_text(encoding="utf-8")
    results = json.loads(text)
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"]) == 14
    assert "You square." in text
    assert "1234" not in text
    write(tmp_path, {"source/course/solutions/double/test_hidden.py": "import absent"})
    assert autograde().returncode != 0
    assert not (tmp_path / "results/results.json").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@pytest.mark.parametrize("place", ["setup.sh", "source/setup.sh"])
def test_gradescopes_setup_finds_its_folder_from_either_place(small_course, tmp_path, place):
    archive = zipfile.ZipFile(io.BytesIO(bundle(small_course, "lab", "en", sandbox=False)))
    write(tmp_path, dict.fromkeys(["setup.sh", "source/setup.sh"], archive.read("setup.sh")))
    until_it_installs = ["bash", "-c", 'apt-get() { pwd; exit; }; . "$0"', tmp_path / place]
    assert subprocess.check_output(until_it_installs, text=True, timeout=10) == f"{tmp_path}\n"


def test_gradescope_holds_back_a_graded_quiz_until_the_deadline(small_course, tmp_path):
    archive = bundle(small_course, "reflection", "en", sandbox=False)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "source")
    answers = 'answer("thoughts", "sum", 2)'
    write(tmp_path, {"submission/a.py": answers, "submission_metadata.json": "{}"})
    gradescope.run(tmp_path)
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert results["score"] == 1
    assert {test["visibility"] for test in results["tests"] if "score" in test} == {
        "after_due_date"
    }
