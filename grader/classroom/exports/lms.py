"""Each LMS's import file, made by filling in the instructor's own export where there is one.

An import holds only the chosen column and the students who have a mark, so it can change
nothing else.
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from msgspec import Struct

from grader.classroom.intake.matching import INTERNAL_IDS, match
from grader.classroom.intake.roster import people_in
from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register
from grader.classroom.records import Person, Sender
from grader.classroom.reports.feedback import comments
from grader.classroom.tables import Table, heading, read_table
from grader.errors import InputError
from grader.language import LANGUAGES, localize, say
from grader.points import exact, rounded


class Dialect(Struct, frozen=True):
    identifies: tuple[str, ...]  # a header has one of these
    kept: str  # matches the other columns that the import needs
    marks: str  # matches a column of marks, and its `title`
    comment: str = ""


DIALECTS = {
    "canvas": Dialect(
        ("ID",),
        r"Student|LastName|FirstName|ID|SIS (User|Login) ID|Integration ID|Root Account|Section",
        r"(?P<title>.*) \(\d+\)",
    ),
    "moodle": Dialect(("Identifier",), r".*", r"(?P<title>Grade)", "Feedback comments"),
    "blackboard": Dialect(
        ("Username",),
        r"Username|Grading Notes|Notes Format|Feedback to Learner|Feedback Format",
        r"(?P<title>.*?) *(\[.*\])? *\| *\d+",
        "Feedback to Learner",
    ),
    "brightspace": Dialect(
        ("OrgDefinedId", "Username"),
        r"OrgDefinedId|Username|End-of-Line Indicator",
        r"(?P<title>.*) Points Grade( *<.*>)?",
    ),
}
MAXIMUM = re.compile(r"(?:\[[^\]:]*:|MaxPoints:)\s*(\d+(?:[.,]\d+)?)")


class GradeFile:
    """An LMS's table, the column that takes the marks, and whose row is which."""

    def __init__(
        self, register: Register, lms: str, template: Path | None, column: str | None
    ) -> None:
        self.lms, self._dialect = lms, DIALECTS[lms]
        self.people: dict[int, Person] = {}
        self.standings = [s for s in register.standings() if s.counted or s.total is not None]
        titles = [register.assignment, *(localize(register.title, code) for code in LANGUAGES)]
        if template:
            self.table = self._read(template, column)
            self.column = self._find_column(column, titles)
            self.people = self._people()
            self.owners = _owners(self.standings, self.people)
        else:
            self.table, self.owners = _blank_table(lms, column or titles[1], self.standings)
            self.column = len(self.table.header) - (2 if lms == "brightspace" else 1)

    def is_excused(self, row: int) -> bool:
        return self.table.rows[row][self.column].strip().casefold() == "ex"

    def maximum(self) -> Fraction | None:
        """What the LMS says that the column is out of."""
        found = MAXIMUM.findall(self.table.header[self.column]) or self._maxima()
        with suppress(IndexError, ValueError):
            return exact(float(found[0].replace(",", ".")))
        return None

    def takes_comments(self) -> bool:
        return self._position(self._dialect.comment) is not None

    def is_on_scale(self) -> bool:
        """Moodle then lists the scale's items, one to a line, in place of a maximum."""
        return self.lms == "moodle" and bool(
            self._position("Scale") or "\n" in "".join(self._maxima()[:1])
        )

    def may_be_for_groups(self) -> bool:
        """In another language, only folders with the students' own numbers rule groups out."""
        if self._position("Identifier") is not None:
            return self._position("Group") is not None
        senders = {row: _as_downloaded(one) for row, one in self.owners.items() if one.counted}
        return not all(
            sender and (sender.lms, sender.id) == ("moodle", self.people[row].lms_id)
            for row, sender in senders.items()
        )

    def rows(self, factor: Fraction) -> Iterator[list[str]]:
        header = self.table.header
        kept = [
            at
            for at, title in enumerate(header)
            if at == self.column or re.fullmatch(self._dialect.kept, title.strip(), re.IGNORECASE)
        ]
        # Moodle reads numbers in the uploader's locale, which its own numbers show.
        point = "," if self.lms == "moodle" and "," in "".join(self._maxima()[:1]) else "."
        feedback = self._position(self._dialect.comment)
        yield [header[at] for at in kept]
        for number, row in self.table.rows.items():
            standing, row = self.owners.get(number), list(row)
            if standing and standing.total is not None and not self.is_excused(number):
                row[self.column] = str(rounded(standing.total * factor)).replace(".", point)
                if feedback is not None and (words := "\n".join(comments(standing))):
                    row[feedback] = html.escape(words, quote=False).replace("\n", "<br>")
            elif not _is_points_row(row):
                continue
            yield [row[at] for at in kept]

    def _read(self, template: Path, column: str | None) -> Table:
        names = [*self._dialect.identifies, *([column] if column and self.lms == "moodle" else [])]
        wanted = set(map(heading, names))
        needs = say("the column `{name}`, as the gradebook's export has", name=names[0])
        return read_table(template, lambda row: not wanted.isdisjoint(map(heading, row)), needs)

    def _people(self) -> dict[int, Person]:
        table = self.table
        if self.lms == "moodle" and self._position("Identifier") is None:
            # A worksheet is in its teacher's language, but these two always come first.
            table = Table(table.path, ["Identifier", "Full name", *table.header[2:]], table.rows)
        return people_in(table)

    def _find_column(self, column: str | None, titles: list[str]) -> int:
        header = [title.strip() for title in self.table.header]
        matches = (re.fullmatch(self._dialect.marks, title, re.IGNORECASE) for title in header)
        named = {at: heading(found["title"]) for at, found in enumerate(matches) if found}
        wanted = set(map(heading, [column] if column else titles))
        fitting = [at for at, title in enumerate(header) if title == column]
        fitting = fitting or [at for at, title in named.items() if title in wanted]
        if not (fitting or column) and len(named) == 1:  # its marks may be another assignment's
            fitting = [at for at in named if self.lms == "moodle" or not self._has_marks(at)]
        if len(fitting) != 1:
            raise InputError(
                say(
                    "Which column of {path} takes the marks? Add --column with one of: {names}.",
                    path=self.table.path,
                    names="; ".join(header[at] for at in fitting or named or range(len(header))),
                )
            )
        return fitting[0]

    def _has_marks(self, at: int) -> bool:
        rows = (row for row in self.table.rows.values() if not _is_points_row(row))
        return any(re.search(r"\d", row[at]) for row in rows)

    def _maxima(self) -> list[str]:
        rows = self.table.rows.values()
        if self.lms != "moodle":
            return [row[self.column] for row in rows if _is_points_row(row)]
        at = self._position("Maximum Grade") or self.column + 1
        return [cell for row in rows for cell in row[at : at + 1] if cell.strip()]

    def _position(self, title: str) -> int | None:
        headings = list(map(heading, self.table.header))
        return headings.index(heading(title)) if title and heading(title) in headings else None


def _is_points_row(row: list[str]) -> bool:
    return any(cell.casefold().split() == ["points", "possible"] for cell in row)


def _owners(standings: Sequence[Standing], people: dict[int, Person]) -> dict[int, Standing]:
    """By row. A row that two students could claim is neither's."""
    rows = defaultdict(list)
    for number, person in people.items():
        rows[person].append(number)
    owners: dict[int, Standing] = {}
    waiting = list(standings)
    identities = {standing.student: _identities(standing) for standing in standings}
    for turn in range(3):
        senders = {standing.student: identities[standing.student][turn] for standing in waiting}
        also = {
            sender: list(filter(None, identities[student]))
            for student, sender in senders.items()
            if sender
        }
        found = match(also.keys(), rows, also) if also else {}
        claims = defaultdict(list)
        for standing in waiting:
            fitting = found.get(sender, []) if (sender := senders[standing.student]) else []
            for number in (number for person in fitting for number in rows[person]):
                claims[number].append(standing)
        owners = {number: only for number, (only, *rivals) in claims.items() if not rivals} | owners
        placed = {standing.student for standing in owners.values()}
        waiting = [standing for standing in waiting if standing.student not in placed]
    return owners


def _identities(standing: Standing) -> tuple[Sender | None, Sender | None, Sender | None]:
    """The three ways in which an LMS may know a student, in the order to try them."""
    return _as_downloaded(standing), _as_enrolled(standing), _by_login(standing)


def _as_downloaded(standing: Standing) -> Sender | None:
    """None where the download names a group, and the roster has told its members apart."""
    origin = standing.counted.origin if standing.counted else None
    return origin.sender if origin and not (origin.team and standing.person) else None


def _as_enrolled(standing: Standing) -> Sender | None:
    if not (person := standing.person):
        return None
    if person.lms:
        return Sender(lms=person.lms, id=person.lms_id, name=person.name, email=person.email)
    return Sender(id=person.id, name=person.name, email=person.email)


def _by_login(standing: Standing) -> Sender | None:
    """As Blackboard, whose ids are logins, would name them."""
    if not (person := standing.person) or not person.login:
        return None
    return Sender(lms="blackboard", id=person.login, name=person.name, email=person.email)


def _blank_table(
    lms: str, title: str, standings: Sequence[Standing]
) -> tuple[Table, dict[int, Standing]]:
    if lms == "moodle":
        raise InputError(
            say(
                "Moodle numbers groups and people alike, and only its grading worksheet tells "
                "whose a number is. Download the worksheet, and add --fill FILE."
            )
        )
    header = {
        "canvas": ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        "blackboard": ["Username", title],
        "brightspace": ["OrgDefinedId", f"{title} Points Grade", "End-of-Line Indicator"],
    }[lms]
    rows = {at: row for at, one in enumerate(standings) if (row := _blank_row(lms, one))}
    return Table(Path(), header, rows), {at: standings[at] for at in rows}


def _blank_row(lms: str, standing: Standing) -> list[str] | None:
    senders = filter(None, _identities(standing))
    own = next((sender.id for sender in senders if sender.lms == lms), "")
    is_internal = standing.counted and standing.counted.origin.sender.lms in INTERNAL_IDS
    official = "" if is_internal and not standing.person else standing.student
    if lms == "canvas" and (own.isdecimal() or official):
        return [standing.name, *([own, ""] if own.isdecimal() else ["", official]), "", "", ""]
    if lms == "blackboard" and (own or official):
        return [own or official, ""]
    return [official, "", "#"] if lms == "brightspace" and official else None
