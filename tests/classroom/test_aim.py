"""A decision reaches the attempt and the members that it was meant for, and no others."""

import shutil

import pytest

from grader.classroom.records import Kind
from grader.course import load_course
from grader.quiz.saving import answer_code
from tests.classroom.samples import NEGATE, RIGHT, SQUARES, totals
from tests.classroom.test_commands import run
from tests.support import write

WHY = ("--on", "thoughts/why")
GROUPS = "student,group\ns1,Heron\ns2,Heron\ns3,Crane\ns4,Crane\n"


def essay(words):
    return answer_code("thoughts", "sum", "2") + answer_code("thoughts", "why", words)


def set_rules(room, rules):
    """On disk, where the commands read them."""
    course = shutil.copytree(room.course.root, room.folder / "course")
    write(course, {"exercises/course.toml": f"[assignments.lab]\n{rules}"})
    room.course = load_course(course)


def enter(room, *words, status=0):
    done = run(*words, "--out", room.out)
    assert done.exit_code == status, done.output
    return done.output


def marks(room):
    return list(totals(room.out).values())


@pytest.fixture
def two_essays(room):
    set_rules(room, 'quizzes = ["thoughts"]\ncounts = "best"')
    room.grade({"s1.py": essay("First.")})
    room.grade({"s1.py": essay("Second.")})
    return room


def test_a_correction_never_goes_to_the_other_essay(two_essays):
    room = two_essays
    assert "Another attempt counts now" in enter(room, "mark", "s1", "0.3", *WHY)
    assert (
        "already entered for attempt 2 of s1. "
        "Add --attempt 2 to correct that, or --attempt 1 for the other."
    ) in enter(room, "mark", "s1", "3", *WHY, status=2)
    enter(room, "mark", "s1", "3", *WHY, "--attempt", "2")
    assert marks(room) == [""]
    enter(room, "mark", "s1", "2", *WHY, "--attempt", "1")
    assert marks(room) == ["4"]
    assert "Attempt 2 of 2 counts" in room.page("s1")
    enter(room, "mark", "s1", "--undo", *WHY, "--attempt", "2")
    assert [entry.value for entry in room.register().standing("s1").decisions.entries] == ["2"]


def test_an_attempt_that_cannot_be_meant_is_refused(two_essays):
    room = two_essays
    for number in (0, 3):
        assert "one of: 1, 2" in enter(room, "mark", "s1", "1", *WHY, "--attempt", number, status=2)
    assert "every attempt" in enter(room, "mark", "s1", "1", "--attempt", "1", status=2)
    assert room.register().book.history("lab") == []


def test_where_the_latest_counts_a_new_essay_needs_no_number(room):
    for words, mark, expected in (("First.", "1", "2"), ("Second.", "3", "4")):
        room.grade({"s1.py": essay(words)})
        enter(room, "mark", "s1", mark, *WHY)
        assert marks(room) == [expected]


def test_a_corrected_time_never_goes_to_the_other_attempt(room):
    name = "Lab_s1_attempt_2030-03-0{}-10-00-00_a.py"
    room.grade(archive={name.format(3): SQUARES, name.format(4): RIGHT})
    enter(room, "received", "s1", "2003-03-04")
    assert "--attempt 1 to correct" in enter(room, "received", "s1", "2030-03-04", status=2)
    enter(room, "received", "s1", "2030-03-04", "--attempt", "1")
    assert marks(room) == ["20"]


def test_one_mark_reaches_the_group_and_a_members_own_outlasts_it(room):
    room.grade({"Heron.py": essay("Same."), "Crane.py": essay("Same.")}, roster=GROUPS)
    assert "Total of s2: ? -> 4" in enter(room, "mark", "s1", "3", *WHY)
    assert marks(room) == ["4", "4", "", ""]
    enter(room, "mark", "s2", "0", *WHY, "--alone")
    assert "s2 keeps" in enter(room, "mark", "s1", "4", *WHY)
    assert marks(room) == ["5", "1", "", ""]
    enter(room, "mark", "s2", "1", *WHY)
    assert marks(room) == ["5", "2", "", ""]
    enter(room, "mark", "s2", "--undo", *WHY)
    assert marks(room) == ["5", "5", "", ""]
    enter(room, "mark", "s2", "--undo", *WHY)
    assert marks(room) == ["", "", "", ""]


def test_only_decisions_on_the_work_are_shared(room):
    room.grade({"Heron.py": SQUARES}, roster=GROUPS)
    enter(room, "mark", "s1", "1")
    enter(room, "comment", "s1", "Private")
    enter(room, "extend", "s1", "2030-01-02")
    enter(room, "comment", "s1", "Neat", "--on", "double")
    enter(room, "received", "s1", "2030-01-01")
    held = room.register().standing("s2").decisions.entries
    assert [(e.kind, e.target) for e in held] == [(Kind.COMMENT, "double"), (Kind.RECEIVED, "")]


def test_an_override_skips_a_member_for_whom_other_work_counts(room):
    room.grade(archive={"Heron.py": SQUARES}, roster=GROUPS)
    room.grade(archive={"s2.py": RIGHT})
    enter(room, "mark", "s1", "0", "--on", "double")
    assert marks(room) == ["10", "20", "", ""]


def test_members_who_change_groups_get_their_new_groups_marks(room):
    room.grade({"Heron.py": SQUARES, "Crane.py": NEGATE}, roster=GROUPS)
    enter(room, "mark", "s1", "9", "--on", "double")
    enter(room, "mark", "s2", "1", "--on", "negate", "--alone")
    enter(room, "mark", "s3", "2", "--on", "double")
    enter(room, "mark", "s3", "7")
    room.grade(roster="student,group\ns1,Heron\ns2,Crane\ns3,Heron\ns4,Crane\n")
    assert marks(room) == ["19", "12", "19", "12"]
    assert {row["attempts"] for row in room.table().values()} == {"1"}
    room.grade(roster="student,group\ns1,Heron\ns2,Crane\ns3,\ns4,Crane\n")
    assert marks(room) == ["19", "12", "", "12"]


def test_a_members_own_mark_follows_their_new_id(room):
    room.grade({"Heron.py": SQUARES}, roster="Username,group\nann,Heron\nbob,Heron\n")
    enter(room, "mark", "bob", "1", "--on", "negate", "--alone")
    roster = "Student ID,Username,group\n1,bob,Heron\n2,ann,Heron\n"
    assert room.grade(roster=roster) == {"1": "5", "2": "14"}


def test_a_members_decisions_follow_their_corrected_id(room):
    roster = "student,name,group\ns1,Wei Li,Heron\n{},Nia Okafor,Heron\n".format
    room.grade({"Heron.py": SQUARES}, roster=roster("sO2"))
    enter(room, "mark", "sO2", "1", "--on", "negate", "--alone")
    assert room.grade(roster=roster("s2")) == {"s1": "14", "s2": "5"}


def test_a_leaver_leaves_no_second_attempt_behind(room):
    room.grade({"Heron.py": SQUARES}, roster=GROUPS)
    room.grade(roster=GROUPS.replace("s2,Heron", "s2,"))
    assert [row["attempts"] for row in room.table().values()] == ["1", "0", "0", "0"]


def test_joining_a_group_by_mistake_costs_no_mark_of_ones_own(room):
    alone = GROUPS.replace("s2,Heron", "s2,")
    room.grade({"Heron.py": SQUARES, "s2.py": NEGATE}, roster=alone.replace("s3,Crane", "s3,Heron"))
    enter(room, "mark", "s1", "9", "--on", "double")
    enter(room, "mark", "s2", "3", "--on", "double")
    room.grade(roster=GROUPS)
    assert room.grade(roster=alone)["s2"] == "13"
