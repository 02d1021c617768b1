"""Bringing in a roster, and telling whose the work now is."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from grader.classroom.intake.matching import INTERNAL_IDS, is_guess, match
from grader.classroom.intake.renaming import new_ids
from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.marks.ownership import Ownership
from grader.classroom.records import Attempt, Person, Sender

Owners = dict[Sender, list[str]]
Roster = Mapping[str, Person]


class Enrolment:
    """Use it within one transaction. With `merge`, those whom `people` leaves out stay listed."""

    def __init__(self, book: Gradebook, people: Sequence[Person], merge: bool = False) -> None:
        self.book, self.invited = book, book.invited()
        self.old = self.before = self.roster = {person.id: person for person in book.roster()}
        self.renamed: dict[str, str] = {}
        if not people or set(people) == set(self.old.values()):
            return
        senders = (one.origin.sender for name in book.assignments() for one in book.attempts(name))
        in_use = {sender.id for sender in senders if sender.lms not in INTERNAL_IDS}
        self.renamed = new_ids(self.old.values(), people, in_use, self.invited)
        self.before = {self.renamed.get(id, id): person for id, person in self.old.items()}
        self.roster = {**(self.before if merge else {}), **{one.id: one for one in people}}
        book.enrol(self.roster.values())
        book.rename(self.renamed)

    def apply(self, assignment: str = "", senders: Collection[Sender] = ()) -> Owners:
        """Move all stored work. Returns whom the `senders` of a new download stand for."""
        if self.roster is not self.old:
            for name in set(self.book.assignments()) - {assignment}:
                self._settle(name, ())
        return self._settle(assignment, senders)

    def _settle(self, assignment: str, arriving: Collection[Sender]) -> Owners:
        stored: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self.book.attempts(assignment):
            stored[attempt.origin.sender.key].append(attempt)
        owners = self._identify(arriving, self.roster)
        if self.roster is not self.old:
            senders = {key: work[-1].origin.sender for key, work in stored.items()}
            senders |= {sender.key: sender for sender in arriving}
            then, now = (self._identify(senders.values(), one) for one in (self.old, self.roster))
            for sender, students in now.items():
                if students != [self.renamed.get(id, id) for id in then[sender]]:
                    owners.setdefault(sender, students)
        for sender, students in owners.items():
            holders = sorted({attempt.student for attempt in stored.get(sender.key, ())})
            if holders != students and self._stays(sender, holders, students):
                owners[sender] = holders
        Ownership(self.book, assignment, self.before, self.roster).settle(owners, stored)
        return owners

    def _identify(self, senders: Collection[Sender], roster: Roster) -> Owners:
        """The roster's ids where it knows the sender, else the sender's own."""
        matches = match(senders, roster.values()) if roster else {}
        return {
            sender: [sender.id]
            if not sender.lms and sender.id in self.invited  # their token goes on opening this id
            else [person.id for person in matches.get(sender, [])]
            or [sender.stand_in if sender.id in roster else sender.id]
            for sender in senders
        }

    def _stays(self, sender: Sender, holders: list[str], students: list[str]) -> bool:
        """Work that was matched once goes neither to nobody nor to a leaver's namesake."""
        if not holders or (holders[0] in (sender.id, sender.stand_in) and not holders[1:]):
            return False
        if not (heir := self.roster.get(students[0])):
            return all(map(self._is_unchanged, holders))
        is_by_id = (sender.lms, sender.id) == (heir.lms, heir.lms_id) if sender.lms else False
        is_by_id |= sender.lms not in INTERNAL_IDS and not is_guess(sender, heir)
        has_left = len(holders) == len(students) == 1 and holders[0] not in self.roster
        return has_left and not is_by_id and not heir.group

    def _is_unchanged(self, student: str) -> bool:
        """Whether an id has passed neither to another person nor to another group."""
        then, now = self.before.get(student), self.roster.get(student)
        if not (then and now):
            return True
        is_same = then.name == now.name or bool(then.email and then.email == now.email)
        return is_same and now.group in ("", then.group)
