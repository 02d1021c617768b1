"""Moving stored work, and the decisions on it, to whom the roster now says that it belongs."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.records import Attempt, Entry, Person, Sender


class Ownership(Struct, frozen=True):
    """Use it in the transaction that enrols the new roster, since the old one is then lost."""

    book: Gradebook
    assignment: str
    listed_before: Collection[str]
    roster: Mapping[str, Person]

    def settle(self, owners: Mapping[Sender, Sequence[str]]) -> None:
        self._follow_ids()
        by_key = {sender.key: students for sender, students in owners.items()}
        sent = defaultdict(list)
        for attempt in self.book.attempts(self.assignment):
            sent[attempt.origin.sender.key].append(attempt)
        for key, work in sent.items():
            holders = sorted({attempt.student for attempt in work})
            if key in by_key and holders != sorted(by_key[key]):
                self._reassign(work, holders, sorted(by_key[key]))

    def _follow_ids(self) -> None:
        """A new roster may list someone under another id, with the old one beside it."""
        book, name = self.book, self.assignment
        without_work = {entry.student for entry in book.history(name)} - {*book.students(name)}
        heirs = defaultdict(list)
        for person in self.roster.values():
            for alias in set(person.aliases):
                heirs[alias].append(person.id)
        for old in without_work.union(self.listed_before).difference(self.roster):
            if len(heirs[old]) == 1:
                book.move_entries(name, old, heirs[old][0], lambda _: True)
                for attempt in book.attempts(name, old):
                    book.move_attempt(attempt, heirs[old][0], attempt.origin.team)

    def _reassign(self, work: list[Attempt], holders: list[str], students: list[str]) -> None:
        book, name, numbers = self.book, self.assignment, {attempt.id for attempt in work}
        leavers = [student for student in holders if student not in students]
        joiners = [student for student in students if student not in holders]
        heirs = dict(zip(leavers, cycle(joiners or students)))
        if len(holders) == len(leavers) == 1:
            entries = self._hand_down(holders[0], students, numbers)
            joiners = joiners[1:]
        else:
            source = min({*holders} - {*leavers} or holders)
            entries = [e for e in book.history(name, source) if e.is_on(numbers) and e.is_shared]
            for student in leavers:
                self._withdraw(student, numbers)
        for attempt in work:
            team = students[0] if students[1:] else "" if holders[1:] else attempt.origin.team
            book.move_attempt(attempt, heirs.get(attempt.student, attempt.student), team)
        for student in joiners:
            self._share(student, [attempt.id for attempt in work], entries)

    def _hand_down(self, old: str, heirs: list[str], numbers: set[int]) -> list[Entry]:
        """An extension or a drop leaves only an id that stood for the sender, or was corrected."""
        is_gone = old not in self.roster
        is_corrected = is_gone and len(heirs) == 1 and heirs[0] not in self.listed_before
        is_same = is_corrected or old not in self.listed_before

        def follows(entry: Entry) -> bool:
            if entry.attempt is None:
                return is_same and is_gone
            return entry.attempt in numbers if is_same else entry.is_on(numbers)

        return self.book.move_entries(self.assignment, old, heirs[0], follows)

    def _withdraw(self, student: str, numbers: set[int]) -> None:
        """Someone who leaves a group keeps no mark for its work, and passes none on."""
        history = self.book.history(self.assignment, student)
        for entry in {entry.subject: entry for entry in history}.values():
            if entry.is_on(numbers) and entry.value is not None:
                gone = replace(
                    entry, value=None, author="--roster", reason="", at=datetime.now(UTC)
                )
                self.book.enter(self.assignment, gone)

    def _share(self, student: str, numbers: list[int], entries: list[Entry]) -> None:
        book, name = self.book, self.assignment
        copies: dict[int | None, int] = {
            one.id: book.add_attempt(name, student, book.files(one.id), one.received, one.origin)
            for one in filter(None, map(book.attempt, numbers))
        }
        for entry in entries:
            book.enter(name, replace(entry, student=student, attempt=copies.get(entry.attempt)))
