import copy
import shutil
import zipfile
from concurrent.futures import Future

import msgspec
import pytest

from grader.classroom.records import Kind
from grader.course import load_course
from grader.engine import Engine
from grader.errors import CourseError, InputError
from grader.judge.unmarked import unmarked
from grader.quiz.saving import answer_code, opening_code
from grader.result import Result, Status
from tests.classroom.samples import COURSE, NEGATE, PLUS_TWO, RIGHT, SQUARES, zipped
from tests.support import notebook, write


def test_each_file_or_subfolder_is_a_student(room):
    files = {
        "s1.py": RIGHT,
        "s2.ipynb": notebook(SQUARES),
        "s3/a.py": NEGATE,
        "s3/deep/b.py": PLUS_TWO,
        "s4.zip": zipped({"work/lab.py": RIGHT, "__MACOSX/work/._lab.py": b"\0\5"}),
        "s5.py": "",
        "s10.pdf": b"%PDF-1.4",
        ".DS_Store": b"\0",
        "README.md": "Hand-ins",
    }
    marks = room.grade(files)
    assert list(marks.items()) == [
        *[("s1", "20"), ("s2", "14"), ("s3", "14"), ("s4", "20"), ("s5", "0"), ("s10", "0")]
    ]
    row = room.table()["s2"]
    assert list(row.items())[:5] == [
        *[
            ("student", "s2"),
            ("double", "4"),
            ("negate", "10"),
            ("total", "14"),
            ("status", "failed"),
        ]
    ]
    assert "<strong>14</strong> / 20" in room.page("s2")
    assert set(room.attention["unreadable"]) == {"s5", "s10"}
    fates = {file: row["fate"] for file, row in room.table("files.csv").items()}
    assert fates.keys() >= files.keys()
    assert (fates["s4.zip/work/lab.py"], fates[".DS_Store"]) == ("graded", "set aside")


def test_a_rerun_grades_only_what_changed_and_tells_whose_marks_moved(room):
    room.grade({"s1.py": RIGHT, "s2.py": SQUARES})
    written = (room.out / "feedback/s1.html").stat().st_mtime_ns
    room.grade()
    assert (room.outcome.graded, room.outcome.moves) == (0, [])
    assert room.grade({"s2.py": RIGHT}) == {"s1": "20", "s2": "20"}
    assert room.outcome.graded == 1
    assert [msgspec.structs.astuple(move) for move in room.outcome.moves] == [("s2", 14, 20)]
    assert (room.out / "feedback/s1.html").stat().st_mtime_ns == written
    assert room.grade({"s2.py": SQUARES})["s2"] == "14"
    assert room.outcome.graded == 0
    assert "<strong>14</strong>" in room.page("s2")


def test_a_deleted_page_returns_and_another_language_rewrites_pages(room):
    room.grade({"s1.py": RIGHT})
    shutil.rmtree(room.out / "feedback")
    room.grade()
    assert 'lang="en"' in room.page("s1")
    room.grade(language="zh")
    assert 'lang="zh-Hans"' in room.page("s1")
    assert room.outcome.graded == 0


def test_a_changed_suite_regrades_and_manual_marks_survive(room, tmp_path):
    room.grade({"s1.py": PLUS_TWO, "s2.py": PLUS_TWO})
    room.register().decide("s2", Kind.MARK, "7,5", target="negate", author="t")
    room.register().decide("s2", Kind.COMMENT, "See <me>", author="t")
    hidden = "solutions/double/test_hidden.py"
    lenient = {hidden: COURSE[hidden].replace("== 2468", "> 0")}
    room.course = load_course(write(tmp_path / "course", COURSE | lenient))
    with Engine(room.course, jobs=1, sandbox=None) as room.engine:
        assert room.grade() == {"s1": "10", "s2": "17.5"}
    assert room.outcome.graded == 2
    assert "<strong>17.5</strong>" in room.page("s2")
    assert "7.5 / 10" in room.page("s2")
    assert "See &lt;me&gt;" in room.page("s2")


@pytest.mark.parametrize("later", ["", "{", "print('hello')"])
def test_a_useless_later_attempt_does_not_displace_an_earlier_one(room, later):
    room.grade({"s1.ipynb": notebook(SQUARES)})
    assert room.grade({"s1.ipynb": later}) == {"s1": "14"}
    assert list(room.attention["later_unused"]) == ["s1"]


class Faulty:
    """An engine whose every job meets a grader error."""

    def __init__(self, engine):
        self.jobs, self.protections, self.check = 1, engine.protections, engine.check
        self.course = engine.course

    def submit(self, job):
        items = [unmarked(self.course, id, Status.GRADER_ERROR, "Disk full") for id in job.items]
        future = Future()
        future.set_result(Result(files=(), exercises=tuple(items)))
        return future


def test_a_grader_error_is_blank_and_is_retried(room, small_engine):
    room.engine = Faulty(small_engine)
    assert room.grade({"s1.py": RIGHT}) == {"s1": ""}
    assert (room.table()["s1"]["double"], room.table()["s1"]["status"]) == ("", "grader_error")
    assert room.attention["grader_error"] == {"s1": "Disk full"}
    room.engine = small_engine
    assert room.grade() == {"s1": "20"}


def test_damage_to_the_download_is_not_the_students_zero(room):
    archive = zipped({"s1.py": RIGHT, "s2.py": SQUARES})
    room.source = room.file("class.zip", archive[:40] + b"\xff\xff" + archive[42:])
    assert room.grade() == {"s1": "", "s2": "14"}
    room.set_rules(counts="best")
    room.file("class.zip", archive)
    assert room.grade() == {"s1": "20", "s2": "14"}


def test_without_solutions_no_mark_looks_final(room, tmp_path):
    public = {name: text for name, text in COURSE.items() if name.startswith("exercises")}
    room.course = load_course(write(tmp_path / "course", public))
    with Engine(room.course, jobs=1, sandbox=None) as room.engine:
        assert room.grade({"s1.py": RIGHT}) == {"s1": ""}
    assert room.table()["s1"]["status"] == "unchecked"


def test_a_broken_course_gives_one_message(room, tmp_path):
    broken = COURSE | {"solutions/negate/negate.py": "def negate(x):\n    return x"}
    room.course = load_course(write(tmp_path / "course", broken))
    with Engine(room.course, jobs=1, sandbox=None) as room.engine, pytest.raises(CourseError):
        room.grade({"s1.py": RIGHT})
    assert not (room.out / "grades.csv").exists()


def quiz_answers(essay):
    answers = answer_code("thoughts", "sum", "2") + answer_code("thoughts", "why", essay)
    return {"s1.py": opening_code("s1") + answers}


def test_free_text_is_blank_until_marked_and_the_mark_belongs_to_that_text(room):
    assert room.grade(quiz_answers("Because.")) == {"s1": ""}
    assert room.attention["pending"] == {"s1": "thoughts/why"}
    room.register("reflection").decide("s1", Kind.MARK, "3", target="thoughts/why", author="t")
    assert room.grade() == {"s1": "4"}
    assert "await" not in room.page("s1").lower()
    assert room.grade(quiz_answers("Something else.")) == {"s1": ""}


def test_the_out_folder_may_lie_inside_the_source(room):
    room.out = room.source / "results"
    room.grade({"s1.py": RIGHT})
    assert room.grade() == {"s1": "20"}
    room.out = room.source / "again"
    assert room.grade() == {"s1": "20"}
    room.out = room.source
    with pytest.raises(InputError, match="--out"):
        room.grade()


def test_a_student_who_left_the_source_is_kept_until_dropped(room):
    room.grade({"s1.py": RIGHT, "s2.py": RIGHT})
    (room.source / "s2.py").unlink()
    assert room.grade() == {"s1": "20", "s2": "20"}
    assert list(room.attention["gone"]) == ["s2"]
    room.register().decide("s2", Kind.DROP, "dropped", author="t")
    assert room.grade() == {"s1": "20"}
    assert [path.name for path in (room.out / "feedback").iterdir()] == ["s1.html"]


def test_a_roster_tells_who_is_absent_and_what_matches_nobody(room):
    room.grade({"007_lab.py": RIGHT, "stranger.py": SQUARES})
    room.register().decide("007_lab", Kind.MARK, "5", target="negate", author="t")
    marks = room.grade(roster="student,name\n007,Student A\n008,Student B\n")
    assert marks == {"007": "15", "008": "", "stranger": "14"}
    assert (list(room.attention["absent"]), list(room.attention["unmatched"])) == (
        ["008"],
        ["stranger"],
    )
    assert room.grade() == marks


def test_a_moved_deadline_changes_penalties_without_grading(room):
    late = {"timezone": "Asia/Shanghai", "late": [{"percent": 25}]}
    room.set_rules(due="2030-03-04T21:00", **late)
    assert room.grade(archive={"Lab_s1_attempt_2030-03-04-21-07-55_a.py": RIGHT}) == {"s1": "15"}
    assert "<strong>15</strong>" in room.page("s1")
    assert "2030-03-04 21:07 Asia/Shanghai" in room.page("s1")
    room.set_rules(due="2030-03-04", **late)
    assert room.grade(archive={"Lab_s1_attempt_2030-03-04-21-07-55_a.py": RIGHT}) == {"s1": "20"}
    assert room.outcome.graded == 0
    assert "penalty" not in room.page("s1")


def test_awkward_ids_get_distinct_safe_pages(room):
    names = ["Ann", "ann", "a:b", "a?b", "CON", "=1+1"]
    room.grade(archive={f"{name}.py": NEGATE for name in names})
    pages = {path.name.casefold() for path in (room.out / "feedback").iterdir()}
    assert len(pages) == len(names)
    assert "con.html" not in pages
    assert "'=1+1" in room.table()


def test_text_that_utf8_cannot_hold_stops_nothing(room):
    raises = "def double(x):\n    print('\\ud800')\n    raise ValueError('\\ud800')"
    files = {"s1.py": NEGATE + raises, "s2.ipynb": notebook(RIGHT, "# \ud800", "x = '\ud800'")}
    assert room.grade(files | {"s3.ipynb": notebook(RIGHT + "    # \ud800\n    pass")}) == {
        "s1": "10",
        "s2": "20",
        "s3": "20",
    }


def test_a_subfolder_with_nothing_to_grade_is_still_a_student(room):
    (room.source / "s2").mkdir(parents=True)
    files = {"s1.py": RIGHT, "s3/.DS_Store": "", "__MACOSX/._s1.py": ""}
    assert room.grade(files) == {"s1": "20", "s2": "0", "s3": "0"}
    assert set(room.attention["unreadable"]) == {"s2", "s3"}


def test_how_the_download_was_packed_is_not_the_students_zero(room):
    packed = zipfile.ZipInfo("s1.py")
    packed.compress_type = zipfile.ZIP_BZIP2
    archive = {packed: RIGHT, "s2.zip": zipped({copy.copy(packed): RIGHT})}
    assert room.grade(archive=archive) == {"s1": "", "s2": "0"}


def test_work_for_several_assignments_is_graded_together_unless_their_rules_differ(room):
    files = {"s1.py": RIGHT, "s2.py": answer_code("thoughts", "sum", "2")}
    files["s3.py"] = files["s2.py"]
    assert room.grade(files) == {"s1": "20", "s2": "1", "s3": "1"}
    assert room.outcome.register.assignment == "lab+reflection"
    assert room.grade(archive={"s4.py": NEGATE}).keys() == {"s1", "s2", "s3", "s4"}
    assignments = room.course.assignments
    best = {"lab": msgspec.structs.replace(assignments["lab"], counts="best")}
    room.course = msgspec.structs.replace(room.course, assignments=assignments | best)
    with pytest.raises(InputError, match="--assignment with one of: lab, reflection"):
        room.grade()


def test_a_class_that_answers_nothing_still_gets_its_results(room):
    assert room.grade({"s1.py": "", "s2.py": "print(1)"}) == {"s1": "0", "s2": "0"}


def test_marks_for_a_graded_quizs_questions_wait_for_the_last_deadline(room):
    room.set_rules(quizzes=["thoughts"], timezone="UTC", due="2001-01-01")
    room.grade({"s1.py": opening_code("s1") + answer_code("thoughts", "sum", "2"), "s2.py": RIGHT})
    assert "What is 1 + 1?" in room.page("s1")
    room.register().decide("s2", Kind.EXTENSION, "2999-01-01", author="t")
    assert room.grade()["s1"] == "1"
    assert "What is 1 + 1?" not in room.page("s1")
    assert "shown after 2999-01-01" in room.page("s1")


def test_a_time_of_arrival_needs_an_attempt(room):
    room.grade({"s1.py": RIGHT}, roster="student\ns1\ns2\n")
    with pytest.raises(InputError, match="handed in nothing"):
        room.register().decide("s2", Kind.RECEIVED, "2030-01-01", author="t")
