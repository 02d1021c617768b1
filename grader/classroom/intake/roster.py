"""Reading who is in the class, and telling which of them handed in what."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import combinations
from pathlib import Path

from grader.classroom.records import Person, Sender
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
INTERNAL_IDS = ("canvas", "moodle", "brightspace")  # these number people for their own use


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
    is_canvas = {"student", "id", "section"} <= set(headings)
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
        login="".join(filled(LOGINS)[:1]),
        group="".join(filled(GROUPS)[:1]),
        aliases=tuple(ids),
        lms=lms,
        lms_id=lms_id,
    )


def match(senders: Collection[Sender], people: Collection[Person]) -> dict[Sender, list[Person]]:
    """Whom each sender stands for: nobody, a person or a group. A doubtful match is none."""
    by_lms = _index(people, lambda person: [(person.lms, person.lms_id)] if person.lms else [])
    by_id = _index(people, lambda person: map(str.casefold, (person.id, *person.aliases)))
    by_group = _index(people, lambda person: filter(None, [_squash(person.group)]))
    found = {}
    for sender in senders:
        own = by_lms.get((sender.lms, sender.id), [])
        alike = by_id.get(sender.id.casefold()) or by_id.get(sender.email.casefold() or None, [])
        exact = [person for person in alike if person.id == sender.id] or alike
        if sender.lms == "blackboard":  # a username may equal someone else's student number
            exact = [one for one in alike if one.login.casefold() == sender.id.casefold()] or exact
        if sender.lms in INTERNAL_IDS:  # an equal number may be chance, or a group's
            exact = (
                own
                if own and sender.lms == "canvas"
                else [person for person in own or exact if _agree(sender, person)]
            )
        group = by_group.get(_squash(sender.name or sender.id), [])
        if group and (sender.lms in INTERNAL_IDS or not exact):
            found[sender] = group
        elif len(exact) == 1:
            found[sender] = exact
    return found | _match_loosely([s for s in senders if s not in found], people, found)


def _match_loosely(
    senders: list[Sender], people: Collection[Person], found: dict[Sender, list[Person]]
) -> dict[Sender, list[Person]]:
    """By a name, or by an id within a file's name, where just one fits on either side."""
    if not senders:
        return {}
    by_name = _index(people, lambda person: _spellings(person.name))
    by_id = _index(people, lambda p: (id.casefold().lstrip("0") for id in (p.id, *p.aliases)))
    guesses = {}
    for sender in senders:
        words = [] if sender.lms in INTERNAL_IDS else re.findall(r"[a-z\d]{3,}", sender.id.lower())
        fits = {person for word in words for person in by_id.get(word.lstrip("0"), [])}
        fits = fits or set(by_name.get(_squash(sender.name or sender.id), []))
        if len(fits) == 1:
            guesses[sender] = fits.pop()
    claims = Counter([*guesses.values(), *(p for group in found.values() for p in group)])
    return {
        sender: [person]
        for sender, person in guesses.items()
        if claims[person] == 1 and not sender.lms == person.lms == "canvas"
    }


def _agree(sender: Sender, person: Person) -> bool:
    name = _squash(sender.name)
    anonymous = name + sender.id in map(_squash, person.aliases)  # Moodle's "Participant 7"
    if not person.name:
        return sender.lms == "canvas" or sender.lms == person.lms
    words = re.findall(r"[^\W_]+", sender.name)[:20]  # some sites add a group's name or a login
    runs = {_squash("".join(words[a:b])) for a, b in combinations(range(len(words) + 1), 2)}
    return anonymous or not runs.isdisjoint(_spellings(person.name))


def _spellings(name: str) -> set[str]:
    """With the family name first or last."""
    words = re.findall(r"[^\s,]+", name)[:10]
    return {_squash("".join(words[at:] + words[:at])) for at in range(len(words))} - {""}


def _squash(name: str) -> str:
    return heading(unicodedata.normalize("NFKC", name))


def _index(
    people: Iterable[Person], keys: Callable[[Person], Iterable[object]]
) -> dict[object, list[Person]]:
    index = defaultdict(list)
    for person in people:
        for key in set(keys(person)):
            index[key].append(person)
    return dict(index)
