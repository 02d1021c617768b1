"""Reading who is in the class."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from grader.classroom.records import Person
from grader.classroom.tables import Table, heading, read_table
from grader.errors import InputError
from grader.language import say

# Headings as `heading` spells them. The first of these that a row fills is its id.
OFFICIAL = ("studentid", "studentnumber", "studentno", "学号", "sisuserid", "orgdefinedid")
NUMBERS = (*OFFICIAL, "idnumber", "sid", "id", "userid")
LOGINS = ("username", "login", "sisloginid", "netid", "用户名")
EMAILS = ("email", "emailaddress", "邮箱", "电子邮件")
NAMES = ("name", "fullname", "studentname", "姓名")
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname"), ("lastname", "surname", "familyname")
GROUPS = ("group", "team", "groupname", "小组")
IDS = ("student", *NUMBERS, *LOGINS, "identifier", *EMAILS)
TEXT_MARKER = re.compile(r"""^(#|'|=")|"$""")  # how Brightspace and Excel keep leading zeros


def read_roster(path: Path) -> list[Person]:
    def is_header(row: list[str]) -> bool:
        return not set(IDS).isdisjoint(map(heading, row))

    needs = say("a column such as `student`, `Student ID`, `Username` or `Email`")
    people: dict[str, Person] = {}
    for number, person in people_in(read_table(path, is_header, needs)).items():
        place = say("{path}, row {row}", path=path, row=number)
        if not person.id:
            raise InputError(say("{place} has no id. Give one, or remove the row.", place=place))
        if re.fullmatch(r"\d[.,]\d+E\+\d+", person.id, re.IGNORECASE):
            message = say(
                "{place}: a spreadsheet has rounded an id to {id}. Store the ids as text.",
                place=place,
                id=person.id,
            )
            raise InputError(message)
        if people.setdefault(person.id, person).name != person.name:
            raise InputError(say("{place} gives the id {id} again.", place=place, id=person.id))
    if not people:
        raise InputError(say("{path} lists nobody under its header.", path=path))
    return list(people.values())


def people_in(table: Table) -> dict[int, Person]:
    """By row number. An LMS's own export serves as a roster."""
    headings = [heading(cell) for cell in table.header]
    is_canvas = any({mark, "id", "section"} <= set(headings) for mark in ("student", "sisloginid"))
    named = not set(headings).isdisjoint(NAMES + LAST_NAMES)
    if is_canvas or not (named or set(headings).isdisjoint(NUMBERS)):
        headings = ["name" if title == "student" else title for title in headings]
    wanted = {*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES, *GROUPS}
    columns = {title: headings.index(title) for title in wanted.intersection(headings)}
    people = {}
    for number, row in table.rows.items():
        cells = {
            t: " ".join(unicodedata.normalize("NFC", row[at]).split()) for t, at in columns.items()
        }
        # pandas writes a column of whole numbers in this way if it has a gap.
        cells = {title: re.sub(r"^(\d+)\.0$", r"\1", cell) for title, cell in cells.items()}
        if any(cells.values()) and (not is_canvas or cells["id"] or cells.get("sisuserid")):
            people[number] = _person(cells, is_canvas)
    return people


def _person(cells: dict[str, str], is_canvas: bool) -> Person:
    def filled(titles: Iterable[str]) -> list[str]:
        return [cells[title] for title in titles if cells.get(title)]

    lms, lms_id = ("canvas", cells["id"]) if is_canvas else ("", "")
    participant = re.fullmatch(r"\D+(\d+)", cells.get("identifier", ""))
    if participant and len(cells) > 1:
        lms, lms_id = "moodle", participant[1]
    ids = [TEXT_MARKER.sub("", id) for id in filled(IDS)]
    ids = list(filter(None, ids)) or [""]
    return Person(
        id=lms_id if participant and lms and ids[0] == participant[0] else ids[0],
        name=" ".join(filled(NAMES)[:1] or filled(FIRST_NAMES + LAST_NAMES)),
        email="".join(filled(EMAILS)[:1]),
        login=TEXT_MARKER.sub("", "".join(filled(LOGINS)[:1])),
        group="".join(filled(GROUPS)[:1]),
        aliases=tuple(ids),
        lms=lms,
        lms_id=lms_id,
    )
