"""From each system's download to its import file, with the right mark on the right student."""

import io
import json
import zipfile

import pytest
from openpyxl import load_workbook

from grader.classroom.exports.grades import export_grades
from grader.classroom.records import Kind
from grader.errors import InputError
from grader.language import localize
from tests.classroom.samples import NEGATE, PLUS_TWO, RIGHT, SQUARES, rows, zipped


def export(room, format, template=None, **choices):
    return export_grades(room.register(), format, "en", room.file("lms.csv", template), **choices)


def column(exported, key, marks):
    return {row[key]: row[marks] for row in rows(exported.content)}


CANVAS = {
    "liwei_4821_990317_lab2.py": RIGHT,
    "liwei_LATE_4822_990318_lab2-1.py": SQUARES,
    "张三_4823_990319_作业.zip": zipped({"作业/一.py": PLUS_TWO}),
    "张三_4823_990320_二.py": NEGATE,
    "visitor_4999_990321_lab2.py": RIGHT,
}
CANVAS_EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7730),Lab 2 (7731),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Li, Wei",4822,002,wl2,A,9,,90
"Li, Wei",4821,001,wl1,A,8,,80
张三,4823,003,zs,A,7,,70
"Okafor, Nia",4824,004,no,A,6,12,60
"""


def test_canvas(room):
    room.set_rules(title="Lab 2", timezone="UTC", due="2030-01-01", late=[{"percent": 50}])
    assert room.grade(archive=CANVAS) == {"4821": "20", "4822": "7", "4823": "14", "4999": "20"}
    assert list(room.attention["late_unknown"]) == ["4822"]
    filled = export(room, "canvas", CANVAS_EXPORT)
    assert column(filled, "ID", "Lab 2 (7731)") == {
        "": "20.00",
        "4821": "20",
        "4822": "7",
        "4823": "14",
    }
    assert "Lab 1 (7730)" not in rows(filled.content)[0]
    assert "visitor (4999)" in localize(filled.notes[-1], "en")
    assert column(export(room, "canvas"), "ID", "Lab 2")["4822"] == "7"
    marks = room.grade(archive=CANVAS, roster=CANVAS_EXPORT)
    assert marks == {"001": "20", "002": "7", "003": "14", "004": "", "4999": "20"}
    assert export(room, "canvas", CANVAS_EXPORT).content == filled.content


def test_canvas_keeps_names_that_come_in_two_columns(room):
    room.grade(archive=CANVAS)
    header = "LastName,FirstName,ID,SIS Login ID,Section,Lab 2 (7731)"
    filled = export(room, "canvas", f"{header}\n    Points Possible,,,,,20\nLi,Wei,4822,wl2,A,\n")
    lines = [header, "Points Possible,,,,,20", "Li,Wei,4822,wl2,A,14"]
    assert filled.content.decode().splitlines() == lines


def test_another_maximum_or_an_unclear_column_is_asked_about(room):
    room.grade(archive=CANVAS)
    out_of_100 = CANVAS_EXPORT.replace("20.00", "100.00").replace("Points P", "Points\xa0P")
    with pytest.raises(InputError, match="out of 100"):
        export(room, "canvas", out_of_100)
    assert (
        column(export(room, "canvas", out_of_100, scale=True), "ID", "Lab 2 (7731)")["4822"] == "70"
    )
    assert (
        column(export(room, "canvas", out_of_100, scale=False), "ID", "Lab 2 (7731)")["4822"]
        == "14"
    )
    only_lab_1 = CANVAS_EXPORT.replace("Lab 2 (7731)", "Notes")
    with pytest.raises(InputError, match="--column"):
        export(room, "canvas", only_lab_1)
    renamed = CANVAS_EXPORT.replace("Lab 2", "Week 2")
    with pytest.raises(InputError, match="--column"):
        export(room, "canvas", renamed)
    assert (
        column(export(room, "canvas", renamed, column="week 2"), "ID", "Week 2 (7731)")["4821"]
        == "20"
    )


MOODLE = {
    "Wei Li_5120_assignsubmission_file/lab2.py": RIGHT,
    "Wei Li_5121_assignsubmission_file_/src/lab2.py": SQUARES,
    "Team Heron_77_assignsubmission_file_lab2.py": PLUS_TWO,
}
WORKSHEET = """\
\ufeffIdentifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 5121,Wei Li,,,20.00,-,Earlier words
Participant 5120,Wei Li,,,20.00,-,
Participant 77,Nia Okafor,,,20.00,-,
Participant 5130,Student A,Team Heron,,20.00,-,
Participant 5131,Student B,Team Heron,,20.00,-,
"""


@pytest.mark.parametrize("roster", [None, WORKSHEET])
def test_moodle_never_takes_a_groups_number_for_a_persons(room, roster):
    room.grade(archive=MOODLE, roster=roster)
    room.register().decide("5120", Kind.COMMENT, "=good <b>", author="t")
    filled = export(room, "moodle", WORKSHEET)
    assert column(filled, "Identifier", "Grade") == {
        "Participant 5120": "20",
        "Participant 5121": "14",
        "Participant 5130": "4",
        "Participant 5131": "4",
    }
    remarks = [row["Feedback comments"] for row in rows(filled.content)]
    assert remarks[:2] == ["Earlier words", "'=good &lt;b&gt;"]
    with pytest.raises(InputError, match="wrong students"):
        export(room, "moodle-feedback", WORKSHEET)


def told(exported):
    return "\n".join(localize(note, "en") for note in exported.notes)


def pages(exported):
    archive = zipfile.ZipFile(io.BytesIO(exported.content))
    return {name: archive.read(name) for name in archive.namelist()}


def test_moodles_pages_go_by_participant_and_after_the_marks(room):
    room.grade({"s1.py": SQUARES})
    room.register().decide("s1", Kind.COMMENT, "Well tried", author="t")
    sheet = "Identifier,Full name,ID number,Grade,Feedback comments\nParticipant 78,Wei Li,s1,,\n"
    feedback, marks = export(room, "moodle-feedback", sheet), export(room, "moodle", sheet)
    page = pages(feedback)["Wei Li_78_assignsubmission_file/report.html"]
    assert b"<strong>14</strong>" in page
    assert b"Well tried" in page
    assert "Upload the marks first" in told(feedback)
    assert "Upload the marks first" in told(marks)
    assert "Comments" not in told(marks)
    with pytest.raises(InputError, match="wrong students"):
        export(room, "moodle-feedback", sheet.replace("comments", "comments,Group"))


GERMAN = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in5120,Student A,,"25,00"\n'


def test_a_worksheet_in_another_language(room):
    room.grade(archive={"Teilnehmer-in_5120_assignsubmission_file/lab2.py": SQUARES})
    room.register().decide("5120", Kind.COMMENT, "Gut", author="t")
    filled = export(room, "moodle", GERMAN, column="Bewertung", scale=True)
    assert column(filled, "ID", "Bewertung") == {"Teilnehmer/in5120": "17,5"}
    assert "no known column for them (1)" in told(filled)
    feedback = export(room, "moodle-feedback", GERMAN, column="Bewertung")
    assert list(pages(feedback)) == ["Student A_5120_assignsubmission_file/report.html"]


@pytest.mark.parametrize(
    ("work", "others"),
    [
        ("s1.py", ""),
        ("Eule_77_assignsubmission_file/a.py", ""),
        ("Eule_5120_assignsubmission_file/a.py", "s2,Student B,Eule\n"),
    ],
)
def test_no_pages_where_another_language_may_hide_groups(room, work, others):
    room.grade({work: RIGHT}, roster=f"student,name,group\ns1,Student A,Eule\n{others}")
    with pytest.raises(InputError, match="wrong students"):
        export(room, "moodle-feedback", GERMAN, column="Bewertung")


@pytest.mark.parametrize(
    ("header", "scale"),
    [("Identifier,Full name,Grade,Scale", "Done"), ("ID,Name,Bewertung,Skala", "1\n2\n3")],
)
def test_a_moodle_scale_takes_pages_but_no_numbers(room, header, scale):
    room.grade(archive={"Wei Li_5120_assignsubmission_file/lab2.py": SQUARES})
    sheet, title = f'{header}\nParticipant 5120,Wei Li,,"{scale}"\n', header.split(",")[2]
    with pytest.raises(InputError, match="on a scale"):
        export(room, "moodle", sheet, column=title)
    assert pages(export(room, "moodle-feedback", sheet, column=title))


def test_blackboard(room):
    marks = room.grade(
        archive={
            "Lab_2_w_li_尝试_2030-03-04-21-07-55_lab2.py": RIGHT,
            "Lab_2_w_li_尝试_2030-03-04-21-07-55.txt": "姓名： 李伟 (w_li)\r\n",
            "Lab_2_w_li_尝试_2030-03-05-08-00-00_lab_2.py": SQUARES,
            "Lab_2_w_ng_尝试_2030-03-04-10-00-00_lab2.py": RIGHT,
            "Lab_2_w_xu_尝试_2030-03-04-10-00-00.txt": "Name: Student A (w_xu)\n",
        }
    )
    assert marks == {"w_li": "14", "w_ng": "20", "w_xu": "0"}
    assert room.table()["w_li"]["name"] == "李伟"
    assert list(room.attention["earlier_better"]) == ["w_li"]
    first = room.table("files.csv")["Lab_2_w_li_尝试_2030-03-04-21-07-55_lab2.py"]
    assert first["fate"] == "superseded"
    title = "Lab 2 [Total Pts: 20 Score] |604118"
    template = (
        f'"Last Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 20] |1"\t"{title}"\n'
        '"Ng"\t"w_ng"\t""\t""\t""\n"李"\t"w_li"\t"001"\t""\t"Needs Grading"\n'
    )
    filled = export(room, "blackboard", template.encode("utf-16"))
    assert rows(filled.content) == [
        {"Username": "w_ng", title: "20"},
        {"Username": "w_li", title: "14"},
    ]
    assert filled.content.endswith(b'"w_li","14"\r\n')


def test_brightspace_matches_by_name_only_where_that_is_certain(room):
    marks = room.grade(
        archive={
            "30417-88205 - Nia Okafor - Mar 4, 2030 1107 AM/lab2.py": PLUS_TWO,
            "30417-88205 - Nia Okafor - Mar 4, 2030 907 PM - lab2.py": RIGHT,
            "30418-88205 - Wei Li - Mar 4, 2030 1207 AM/lab2.py": SQUARES,
            "30419-88205 - Wei Li - Mar 4, 2030 100 PM/lab2.py": NEGATE,
            "index.html": "<html>",
        }
    )
    assert marks == {"30417": "20", "30418": "14", "30419": "10"}
    title = "Lab 2 Points Grade <Numeric MaxPoints:20>"
    template = f"""\
OrgDefinedId,Last Name,First Name,{title},End-of-Line Indicator
#30418,Okafor,Nia,,#
#002,Li,Wei,,#
#003,Li,Wei,,#
"""
    filled = export(room, "brightspace", template)
    assert rows(filled.content) == [
        {"OrgDefinedId": "#30418", title: "20", "End-of-Line Indicator": "#"}
    ]
    assert "Wei Li (30418), Wei Li (30419)" in localize(filled.notes[-1], "en")
    with pytest.raises(InputError, match="--fill"):
        export(room, "brightspace")


METADATA = """\
---
submission_11:
  :submitters:
  - :name: Wei Li
    :sid: 001
    :email: a@example.org
  - :name: Student B
    :sid:
    :email: b@example.org
  :created_at: 2030-03-04 21:07:55.123456000 -08:00
  :results: !ruby/hash:Hash {score: 0}
...
submission_12:
  :submitters:
  - :name: Wei Li
    :sid: '002'
  :created_at: 2030-03-04 21:07:55.000000000 Z
"""


def test_gradescope_to_canvas(room):
    room.set_rules(title="Lab 2", timezone="UTC", due="2030-03-04", late=[{"percent": 10}])
    marks = room.grade(
        archive={
            "assignment_9_export/submission_metadata.yml": METADATA,
            "assignment_9_export/submission_11/lab2.py": RIGHT,
            "assignment_9_export/submission_12/lab2.py": SQUARES,
        }
    )
    assert marks == {"001": "18", "002": "14", "b@example.org": "18"}
    filled = export(room, "canvas", CANVAS_EXPORT)
    assert column(filled, "ID", "Lab 2 (7731)") == {"": "20.00", "4821": "18", "4822": "14"}


def test_spreadsheets_keep_text_as_text_and_blanks_blank(room):
    room.grade({"007.py": SQUARES}, roster='student,name\n007,"=HYPERLINK(1)"\n008,@B\n')
    sheet = load_workbook(io.BytesIO(export(room, "xlsx").content)).active
    assert [cell.value for cell in sheet[2]][:6] == ["007", 4, 10, 14, "failed", "=HYPERLINK(1)"]
    assert sheet["F2"].data_type == "s"
    assert sheet["D3"].value is None
    assert column(export(room, "csv"), "student", "name") == {"007": "'=HYPERLINK(1)", "008": "'@B"}
    students = json.loads(export(room, "json").content)["students"]
    assert [(one["total"], one["status"]) for one in students] == [(14, "failed"), (None, "absent")]
    assert students[0]["exercises"][0]["mistake"] == "squares"
    assert column(export(room, "canvas"), "SIS User ID", "Lab 2") == {"007": "14"}
    assert column(export(room, "blackboard"), "Username", "Lab 2") == {"007": "14"}
    assert column(export(room, "brightspace"), "OrgDefinedId", "Lab 2 Points Grade") == {
        "007": "14"
    }


def test_an_excused_student_stays_excused_and_rows_without_work_are_named(room):
    room.grade(archive=CANVAS)
    filled = export(room, "canvas", CANVAS_EXPORT.replace("A,9,,90", "A,9,EX,90"))
    assert column(filled, "ID", "Lab 2 (7731)") == {"": "20.00", "4821": "20", "4823": "14"}
    assert "Left excused (1): liwei (4822)" in told(filled)
    assert "no work is theirs (1): Okafor, Nia" in told(filled)


def test_the_only_column_is_taken_if_it_is_empty(room):
    room.grade({"s1.py": RIGHT})
    filled = export(room, "blackboard", "Username,Week 2 |5\ns1,Needs Grading\n")
    assert column(filled, "Username", "Week 2 |5") == {"s1": "20"}


def test_a_username_is_not_taken_for_anothers_student_number(room):
    template = "Username,Student ID,Lab 2 |5\n1001,1002,\n1002,1003,\n"
    archive = {"Lab_1002_attempt_2030-03-04-10-00-00_a.py": RIGHT}
    room.grade(archive=archive)
    assert column(export(room, "blackboard", template), "Username", "Lab 2 |5") == {"1002": "20"}
    assert room.grade(archive=archive, roster=template) == {"1002": "", "1003": "20"}


def test_files_that_canvas_renamed_are_still_found(room):
    reads = "def double(x):\n    return x * int(open('n.txt').read()) * int(open('m-1.txt').read())"
    archive = {
        "a_1_11_lab-1.py": "from helpers import negate\n" + reads,
        "a_1_12_helpers-1.py": NEGATE,
        "a_1_13_n-2.txt": "2",
        "a_1_14_m-1.txt": "1",
        "किरण_2_15_lab.py": SQUARES,
    }
    assert room.grade(archive=archive) == {"1": "20", "2": "14"}
    assert len(rows((room.out / "files.csv").read_bytes())) == len(archive)


def test_brightspace_uploads_of_one_sitting_count_together(room):
    archive = {
        "1-9 - Student A - Mar 4, 2030 907 PM/negate.py": NEGATE,
        "1-9 - Student A - Mar 4, 2030 910 PM/double.py": PLUS_TWO,
        "2-9 - Student B - Mar 1, 2030 907 PM/double.py": PLUS_TWO,
        "2-9 - Student B - Mar 4, 2030 907 PM/negate.py": NEGATE,
    }
    assert room.grade(archive=archive) == {"1": "14", "2": "10"}
    assert list(room.attention["earlier_better"]) == ["2"]
    fates = [room.table("files.csv")[name]["fate"] for name in archive]
    assert fates == ["graded", "graded", "superseded", "graded"]
    room.set_rules(timezone="UTC", due="2030-03-04T21:15", late=[{"percent": 50}])
    report = {"1-9 - Student A - Mar 4, 2030 920 PM/report.pdf": "%PDF"}
    assert room.grade(archive=archive | report)["1"] == "14"


@pytest.mark.parametrize(("first", "second"), ["ab", "ba"])
def test_decisions_follow_their_student_when_a_roster_reuses_numbers(room, first, second):
    archive = {f"{first}_1_11_lab.py": NEGATE, f"{second}_2_12_lab.py": NEGATE}
    room.grade(archive=archive)
    room.register().decide("1", Kind.MARK, "11", author="t")
    room.register().decide("2", Kind.MARK, "12", author="t")
    roster = f"Student,ID,SIS User ID,Section\n{first},1,2,A\n{second},2,3,A\n"
    assert room.grade(archive=archive, roster=roster) == {"2": "11", "3": "12"}


def test_a_groups_mark_reaches_each_member_and_a_members_stays_theirs(room):
    room.grade(archive=MOODLE)
    room.register().decide("77", Kind.MARK, "5", target="negate", author="t")
    marks = room.grade(archive=MOODLE, roster=WORKSHEET)
    assert (marks["77"], marks["5130"], marks["5131"]) == ("", "9", "9")
    room.register().decide("5131", Kind.MARK, "1", author="t")
    regrouped = WORKSHEET.replace("Student B,Team Heron", "Student B,")
    assert room.grade(archive=MOODLE, roster=regrouped)["5130"] == "9"


@pytest.mark.parametrize("work", ["s001.py", "Ann Lee_5120_assignsubmission_file/lab.py"])
@pytest.mark.parametrize(
    ("format", "namesake"),
    [
        ("canvas", 'Student,ID,SIS User ID,Section,Lab 2 (1)\n"Lee, Ann",7001,s777,B,15\n'),
        ("blackboard", "First Name,Last Name,Username,Lab 2 |5\nAnn,Lee,s777,\n"),
        ("brightspace", "OrgDefinedId,First Name,Last Name,Lab 2 Points Grade\n#s777,Ann,Lee,\n"),
        ("moodle", "Identifier,Full name,Email,Grade\nParticipant 9,Ann Lee,b@example.org,\n"),
    ],
)
def test_a_namesake_with_other_ids_gets_no_mark(room, work, format, namesake):
    roster = "student,name,email\ns001,Ann Lee,a@example.org\n"
    assert room.grade({work: RIGHT}, roster=roster) == {"s001": "20"}
    with pytest.raises(InputError, match="No student could be matched"):
        export(room, format, namesake)


def test_a_match_by_guesswork_is_listed(room):
    room.grade({"s001.py": RIGHT, "lab_s002.py": RIGHT}, roster="student\ns001\ns002\n")
    assert room.attention["guessed"] == {"s002": "lab_s002"}


def test_a_rerun_never_switches_the_folders_assignment_by_itself(room):
    room.grade({"s1.py": RIGHT}, assignment="reflection")
    with pytest.raises(InputError, match="folder is for reflection"):
        room.grade()


@pytest.mark.parametrize(
    ("format", "template", "marks"),
    [
        (
            "moodle",
            "Identifier,Full name,Grade\nParticipant 101,Tom Berg,\nParticipant 102,Nia Okafor,\n",
            "Grade",
        ),
        ("canvas", "Student,ID,Section,Lab 2 (1)\nTom Berg,101,,\nNia Okafor,102,,\n", "Lab 2 (1)"),
    ],
)
def test_a_student_number_is_not_taken_for_the_lmss_own(room, format, template, marks):
    roster = "Student ID,Name\n101,Nia Okafor\n102,Tom Berg\n"
    room.grade({"101.py": RIGHT, "102.py": SQUARES}, roster=roster)
    assert [row[marks] for row in rows(export(room, format, template).content)] == ["14", "20"]


def test_the_rosters_logins_tell_namesakes_apart(room):
    roster = "Student ID,Name,Username\n101,Wei Li,wli1\n102,Wei Li,wli2\n"
    room.grade({"101.py": RIGHT, "102.py": SQUARES}, roster=roster)
    template = "Name,Username,Lab 2 |5\nWei Li,wli2,\nWei Li,wli1,\n"
    expected = {"wli1": "20", "wli2": "14"}
    assert column(export(room, "blackboard", template), "Username", "Lab 2 |5") == expected
    assert column(export(room, "blackboard"), "Username", "Lab 2") == expected


@pytest.mark.parametrize(("again", "best"), [(RIGHT, 18), (SQUARES, 14)])
def test_a_late_upload_and_its_time_never_make_an_earlier_one_late(room, again, best):
    late = [{"percent": 10}, {"after_days": 1, "percent": 50}]
    room.set_rules(timezone="UTC", due="2030-03-04", late=late, counts="best")
    room.grade(archive={"berg_4825_992_lab.py": SQUARES})
    room.grade(archive={"berg_LATE_4825_994_lab-1.py": again})

    def total_after(time):
        return room.register().decide("4825", Kind.RECEIVED, time, author="t").total

    times = ("2030-03-09T09:00", None, "2030-03-09T09:00", "2030-03-05T09:00")
    assert list(map(total_after, times)) == [14, best, 14, best]


def test_decisions_follow_an_absent_student_to_a_new_id(room):
    room.grade({"nia.py": RIGHT}, roster="Username\nnia\nwli\n")
    room.register().decide("wli", Kind.MARK, "8", author="t")
    roster = "Student ID,Username\n1,#nia\n2,#wli\n"
    assert room.grade(roster=roster) == {"1": "20", "2": "8"}
    assert list(column(export(room, "blackboard"), "Username", "Lab 2")) == ["nia", "wli"]


def test_a_time_goes_to_the_attempt_that_counts_and_outlasts_the_late_mark(room):
    room.set_rules(timezone="UTC", due="2030-03-04", late=[{"after_days": 1, "percent": 50}])
    room.grade(archive={"berg_LATE_4825_992_lab.py": RIGHT})
    room.grade(archive={"berg_LATE_4825_994_notes.py": "x = 1"})
    assert room.register().decide("4825", Kind.RECEIVED, "2030-03-09", author="t").total == 10
    assert room.grade(archive={"berg_4825_992_lab.py": RIGHT}) == {"4825": "10"}
