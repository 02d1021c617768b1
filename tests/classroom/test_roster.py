import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from grader.classroom.intake.matching import match
from grader.classroom.intake.roster import read_roster
from grader.classroom.records import Person, Sender
from grader.classroom.tables import csv_bytes
from grader.errors import InputError
from tests.support import write

CLEAN = "student,name\n007,张三\n012,José Müller\n"


def read(folder, content):
    return [(one.id, one.name) for one in read_roster(write(folder, {"r": content}) / "r")]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig").replace(b"\n", b"\r\n"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("student,name", "学号,姓名").encode("gbk"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Class list, spring\n\n" + CLEAN.replace("\n", "\n,\n"),
        'Student, Student ID\n张三, 007\n"José  Müller", "012"\n',
        "Last Name,First Name,OrgDefinedId\n张三,,#007\nMüller,José,#012\n",
        'name,student\n张三,="007"\nJosé Müller,\'012\n',
        CLEAN + CLEAN,
    ],
)
def test_a_roster_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content) == [("007", "张三"), ("012", "José Müller")]


@pytest.mark.parametrize(
    ("encoding", "name"), [("gbk", "王玥"), ("cp1252", "José Müller"), ("utf-16", "Zoë 李")]
)
def test_names_survive_their_encoding(tmp_path, encoding, name):
    assert read(tmp_path, f"student,name\r\n1,{name}\r\n".encode(encoding)) == [("1", name)]


def test_canvas_with_names_in_two_columns(tmp_path):
    export = (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\n"
        "    Points Possible,,,,,\nLi,Wei,4821,001,wl,A\n"
    )
    [one] = read_roster(write(tmp_path, {"r": export}) / "r")
    assert (one.id, one.name, one.lms, one.lms_id) == ("001", "Wei Li", "canvas", "4821")
    own = write(tmp_path, {"r": "Last Name,First Name,ID,Section\nLi,Wei,001,A\n"}) / "r"
    assert read_roster(own)[0].lms == ""


def test_ids_that_were_saved_as_floats(tmp_path):
    export = "Student,ID,SIS User ID,Section\n  Points Possible,,,\nWei Li,4821.0,2030001.0,A\n"
    [one] = read_roster(write(tmp_path, {"r": export}) / "r")
    assert (one.id, one.lms_id) == ("2030001", "4821")


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    workbook, stream = Workbook(), io.BytesIO()
    sheet = workbook.create_sheet("Second")
    for row in (["Spring"], [], ["ID", "Name"], [7, "A"], ["012", "B"], [203000000001.0, "C"]):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    workbook.save(stream)
    assert read(tmp_path, stream.getvalue()) == [("007", "A"), ("012", "B"), ("203000000001", "C")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("007,A\n", "no header row"),
        ("", "no header row"),
        ("student\n", "lists nobody"),
        ("student,name\n1,A\n1,B\n", "row 3 gives the id 1 again"),
        ("student,name\n,A\n", "row 2 has no id"),
        ("student\n2.03E+11\n", "rounded"),
        (b"PK\3\4cut", "Cannot read"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "Cannot read"),
    ],
)
def test_an_unusable_roster_is_explained(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


PEOPLE = [
    Person(id="00123", name="Nia Okafor", aliases=("nok",)),
    Person(id="5120", name="Wei Li"),
    Person(id="5121", name="Wei Li"),
    Person(id="9", name="Wei Lin"),
    Person(id="8", name="Ann Wu", login="ann98"),
    Person(id="A0123450", name="Tom Berg"),
]


@pytest.mark.parametrize(
    ("sender", "expected"),
    [
        (Sender(id="NOK"), "00123"),
        (Sender(id="123"), "00123"),
        (Sender(id="00123-张三-lab"), "00123"),
        (Sender(id="okafor_nia"), "00123"),
        (Sender(lms="canvas", id="77", name="okafornia"), "00123"),
        (Sender(lms="moodle", id="5120", name="Nia Okafor"), "00123"),
        (Sender(lms="moodle", id="5120", name="Wei Lin"), "9"),
        (Sender(lms="moodle", id="5120", name="Student A"), None),
        (Sender(lms="moodle", id="1", name="Wei Li"), None),
        (Sender(id="5120_and_5121"), None),
        (Sender(lms="gradescope", id="wei.nok@example.org", name="Wei Lin"), "9"),
        (Sender(lms="blackboard", id="ann102", name="Ann Wu"), None),
        (Sender(id="yan_5120-03-04"), None),
        (Sender(lms="gradescope", id="777", name="Nia Okafor"), None),
        (Sender(lms="blackboard", id="nia2", name="Nia Okafor"), None),
        (Sender(lms="blackboard", id="wlin", name="Wei Lin"), "9"),
        (Sender(lms="blackboard", id="tberg", name="Tom Berg"), "A0123450"),
        (Sender(lms="blackboard", id="tb1234", name="Tom Berg"), "A0123450"),
        (Sender(lms="gradescope", id="A0999999", name="Tom Berg"), None),
    ],
)
def test_matching(sender, expected):
    assert [one.id for one in match([sender], PEOPLE).get(sender, [])] == [expected] * bool(
        expected
    )


def test_two_senders_never_share_a_person_by_guesswork():
    senders = [Sender(lms="canvas", id=id, name="okafornia") for id in "12"]
    assert match(senders, PEOPLE) == {}


@given(st.text(st.sampled_from("=+-@\t\r\n ,\"'a1("), min_size=1))
def test_no_text_becomes_a_formula(text):
    [[cell]] = csv.reader(io.StringIO(csv_bytes([[text]]).decode(), newline=""))
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(("=", "+", "@", "-a", "-(", "-="))
