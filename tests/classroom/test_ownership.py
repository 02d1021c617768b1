"""A new roster moves stored work, and each decision goes with the work or stays with the person."""

import pytest

from tests.classroom.samples import NEGATE, PLUS_TWO, RIGHT, SQUARES, rows
from tests.classroom.test_commands import run

WEI = {"Wei Li_5_assignsubmission_file/lab.py": SQUARES}
NIA = {"Nia Okafor_6_assignsubmission_file/lab.py": NEGATE}
LISTED = "student,name\ns1,Wei Li\ns2,Nia Okafor\n"
SWAPPED = "student,name\ns1,Nia Okafor\ns2,Wei Li\n"


def enter(room, *words):
    done = run(*words, "--out", room.out)
    assert done.exit_code == 0, done.output


def kinds(room, student):
    return [entry.kind for entry in room.register().standing(student).decisions.entries]


@pytest.mark.parametrize(("other", "left"), [({}, ""), ({"nia.py": NEGATE}, "10")])
def test_marks_go_with_the_work_and_an_extension_stays(room, other, left):
    """The ids and names are right, but the work is matched by a login on the wrong row."""
    work = {"wei.py": SQUARES} | other
    roster = "student,name,login\ns1,A,{}\ns2,B,{}\n".format
    room.grade(archive=work, roster=roster("wei", "nia"))
    enter(room, "mark", "s1", "9", "--on", "double")
    enter(room, "comment", "s1", "Neat")
    enter(room, "received", "s1", "2030-01-01")
    enter(room, "extend", "s1", "2030-01-02")
    assert room.grade(archive=work, roster=roster("nia", "wei")) == {"s1": left, "s2": "19"}
    assert (kinds(room, "s1"), kinds(room, "s2")) == (
        ["extension"],
        ["mark", "comment", "received"],
    )
    assert room.grade(archive=work, roster=roster("wei", "nia")) == {"s1": "19", "s2": left}


@pytest.mark.parametrize(
    ("roster", "left"),
    [
        (SWAPPED, {"s1": "10"}),
        ("student,name\ns0,Wei Li\ns1,Nia Okafor\n", {"s1": "10"}),
        ("student,name\ns2,Nia Okafor\n", {"s2": "10"}),
    ],
)
def test_a_drop_stays_with_its_person_when_ids_change(room, roster, left):
    room.grade(archive=WEI | NIA, roster=LISTED)
    enter(room, "drop", "s1")
    assert room.grade(archive=WEI | NIA, roster=roster) == left


def test_a_drop_does_not_pass_to_whoever_has_that_number_in_the_lms(room):
    day = "Student,ID,SIS User ID,Section\nday,1001,2002,A\n"
    work = {"day_1001_11_lab.py": RIGHT}
    room.grade(archive=work, roster=f"{day}ash,7,1001,A\n")
    enter(room, "drop", "1001")
    assert room.grade(archive=work, roster=day) == {"2002": "20"}


def test_a_namesake_inherits_nothing(room):
    room.grade({"s1.py": RIGHT}, roster=LISTED)
    enter(room, "extend", "s1", "2030-01-02")
    assert room.grade(roster=LISTED.replace("s1", "s7")) == {"s1": "20", "s2": "", "s7": ""}
    assert (kinds(room, "s1"), kinds(room, "s7")) == (["extension"], [])


def test_inviting_applies_the_roster_and_a_token_keeps_its_id(room):
    room.grade(archive=WEI)
    enter(room, "invite", room.file("roster.csv", LISTED))
    assert room.grade(archive=WEI, roster=LISTED)["s1"] == "14"
    room.grade(archive={"s2.py": NEGATE})
    renamed = "Student ID,name,username\ns1,Wei Li,\n2002,Nia Okafor,s2\n"
    assert room.grade(archive=WEI, roster=renamed)["s2"] == "10"


def test_work_that_a_roster_moves_in_another_assignment_is_graded(room):
    room.grade(archive=WEI)
    room.grade(archive=NIA, roster=LISTED, assignment="reflection")
    assert room.register().standing("s1").total == 14


@pytest.mark.parametrize("first", [None, LISTED])
def test_everything_follows_a_corrected_id(room, first):
    room.grade(archive=WEI, roster=first)
    enter(room, "extend", "s1" if first else "5", "2030-01-02")
    room.grade(archive=WEI, roster=LISTED.replace("s1", "s7"))
    assert kinds(room, "s7") == ["extension"]


def test_a_mark_on_other_work_stays(room):
    room.grade({"s1.py": PLUS_TWO}, roster=LISTED)
    enter(room, "mark", "s1", "1", "--on", "negate")
    room.grade(archive=WEI)
    assert room.grade(archive=WEI, roster=SWAPPED) == {"s1": "5", "s2": "14"}


def test_a_late_roster_reaches_earlier_downloads(room):
    room.grade(archive={"ann_1_11_lab.py": RIGHT, "bob_2_12_lab.py": SQUARES, "x_8_9_a.py": NEGATE})
    enter(room, "mark", "2", "15")
    roster = "Student,ID,SIS User ID,Section\nann,1,2,A\nbob,2,7,A\ncy,3,8,A\n"
    marks = room.grade(archive={"cy_3_13_lab.py": PLUS_TWO}, roster=roster)
    assert marks == {"2": "20", "7": "15", "8": "4", "canvas-8": "10"}
    run("export", "canvas", room.out)
    exported = rows((room.out / "lab-canvas.csv").read_bytes())
    assert {row["Student"]: row["Lab 2"] for row in exported} == {
        "ann": "20",
        "bob": "15",
        "cy": "4",
        "x": "10",
    }


def test_a_late_roster_reaches_the_members_of_an_earlier_group(room):
    room.grade(archive={"Heron.py": SQUARES})
    enter(room, "mark", "Heron", "9", "--on", "double")
    marks = room.grade(archive={"s3.py": RIGHT}, roster="student,group\ns1,Heron\ns2,Heron\ns3,\n")
    assert marks == {"s1": "19", "s2": "19", "s3": "20"}
    assert "old_mark" not in room.attention


def test_a_new_roster_leaves_a_renamed_files_earlier_attempt_with_its_student(room):
    room.grade(archive={"Wei Li.py": SQUARES}, roster=LISTED)
    marks = room.grade(archive={"s1.py": RIGHT}, roster=LISTED + "s3,Tom Berg\n")
    assert marks == {"s1": "20", "s2": "", "s3": ""}


MAILED = "student,name,email\ns1,Wei Li,wei@example.org\ns2,Nia Okafor,\ns3,Tom Berg,\n"


@pytest.mark.parametrize(
    "roster",
    [
        MAILED.replace("s1,Wei Li,wei", "s9,Wei Li,other"),
        MAILED.replace("Wei Li", "Wendy Li"),
        MAILED + "s9,Wei Li,other@example.org\n",
        "student,name\ns9,Wei Li\ns8,Ada Obi\n",
    ],
    ids=["a namesake takes the place", "a new name", "a namesake joins", "another section"],
)
def test_matched_work_stays_with_its_author(room, roster):
    room.grade(archive=WEI, roster=MAILED)
    for _ in range(2):
        marks = room.grade(archive=WEI, roster=roster)
        assert {id: mark for id, mark in marks.items() if mark} == {"s1": "14"}


def test_a_roster_without_its_groups_loses_no_decision(room):
    grouped = "student,group\ns1,Heron\ns2,Heron\n"
    room.grade({"Heron.py": SQUARES}, roster=grouped)
    enter(room, "mark", "s2", "1", "--on", "negate", "--alone")
    for roster in ("student\ns1\ns2\n", grouped):
        assert room.grade(roster=roster) == {"s1": "14", "s2": "5"}


def test_an_extension_follows_ids_there_and_back(room):
    room.grade(archive=WEI, roster="Student ID,Username,name\n1001,s1,Wei Li\n")
    enter(room, "extend", "1001", "2030-01-02")
    room.grade(archive=WEI, roster="student,name\ns1,Li Wei\n")
    assert kinds(room, "s1") == ["extension"]


def test_inviting_corrects_an_id_that_has_no_token(room):
    room.grade(archive=WEI, roster=MAILED)
    enter(room, "invite", room.file("roster.csv", "student,email\ns7,wei@example.org\n"))
    assert [one.student for one in room.register().standings() if one.attempts] == ["s7"]
    assert len(room.register().standings()) == 3
