"""Moving stored work, and the decisions on it, to whom the roster now says that it belongs."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.records import Attempt, Entry, Sender


class Ownership(Struct, frozen=True):
    """Use it in the transaction that enrols the new roster, since the old one is then lost."""

    book: Gradebook
    assignment: str
    listed_before: Collection[str]
    listed: Collection[str]

    def settle(
        self, owners: Mapping[Sender, Sequence[str]], sent: Mapping[str, list[Attempt]]
    ) -> None:
        """`sent` is the stored work, by its sender's key."""
        by_key = {sender.key: students for sender, students in owners.items()}
        for key, work in sent.items():
            holders = sorted({attempt.student for attempt in work})
            if key in by_key and holders != sorted(by_key[key]):
                self._reassign(work, holders, sorted(by_key[key]))

    def _reassign(self, work: list[Attempt], holders: list[str], students: list[str]) -> None:
        book, name, numbers = self.book, self.assignment, {attempt.id for attempt in work}
        leavers = [student for student in holders if student not in students]
        joiners = [student for student in students if student not in holders]
        heirs = dict(zip(leavers, cycle(joiners or students)))
        if len(holders) == len(leavers) == 1:
            entries = self._hand_down(holders[0], students[0], numbers)
            joiners = joiners[1:]
        else:
            source = min({*holders} - {*leavers} or holders)
            entries = [e for e in book.history(name, source) if e.is_on(numbers) and e.is_shared]
            for student in leavers:
                self._withdraw(student, numbers)
        held = {_hand_in(attempt, attempt.student) for attempt in work}
        for attempt in work:
            heir = heirs.get(attempt.student, attempt.student)
            if heir != attempt.student and _hand_in(attempt, heir) in held:
                book.discard_copy(attempt)
                continue
            held.add(_hand_in(attempt, heir))
            team = students[0] if students[1:] else "" if holders[1:] else attempt.origin.team
            book.move_attempt(attempt, heir, team)
        for student in joiners:
            self._share(student, [attempt.id for attempt in work], entries)

    def _hand_down(self, old: str, heir: str, numbers: set[int]) -> list[Entry]:
        """An extension or a drop leaves only an id that merely stood for the sender."""
        is_same = old not in self.listed_before

        def follows(entry: Entry) -> bool:
            if entry.attempt is None:
                return is_same and old not in self.listed
            return entry.attempt in numbers if is_same else entry.is_on(numbers)

        return self.book.move_entries(self.assignment, old, heir, follows)

    def _withdraw(self, student: str, numbers: set[int]) -> None:
        """Someone who leaves a group keeps no mark for its work, and has their own again."""
        book, name = self.book, self.assignment
        history = book.history(name, student)
        kept = {None, *(attempt.id for attempt in book.attempts(name, student))} - numbers
        own = {entry.subject: entry for entry in history if entry.attempt in kept}
        for subject, entry in {entry.subject: entry for entry in history}.items():
            if entry.is_on(numbers):
                earlier = own.get(subject) or replace(entry, value=None, reason="")
                if earlier.value != entry.value or subject in own:
                    book.enter(name, replace(earlier, author="--roster", at=datetime.now(UTC)))

    def _share(self, student: str, numbers: list[int], entries: list[Entry]) -> None:
        book, name = self.book, self.assignment
        copies: dict[int | None, int] = {
            one.id: book.add_attempt(name, student, book.files(one.id), one.received, one.origin)
            for one in filter(None, map(book.attempt, numbers))
        }
        for entry in entries:
            book.enter(name, replace(entry, student=student, attempt=copies.get(entry.attempt)))


def _hand_in(attempt: Attempt, student: str) -> object:
    return student, attempt.checksum, attempt.received, attempt.origin.marked_late
