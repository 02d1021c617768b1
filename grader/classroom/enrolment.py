"""Bringing in a roster: who is who since the last one, and whose the stored work now is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from grader.classroom.intake.matching import match
from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.marks.ownership import Ownership
from grader.classroom.records import Person, Sender

Owners = dict[Sender, list[str]]
Clue = Callable[[Person], Iterable[object]]


def enrol(
    book: Gradebook, roster: Sequence[Person], arriving: Mapping[str, Sequence[Sender]] = {}
) -> dict[str, Owners]:
    """Replace the roster. Returns whom the `arriving` senders stand for, by assignment."""
    with book.transaction():
        before, invited = book.roster(), book.invited()
        renamed: dict[str, str] = {}
        stored: dict[str, list[Sender]] = {}
        if set(roster) != set(before):
            for name in book.assignments():
                stored[name] = [attempt.origin.sender for attempt in book.attempts(name)]
            in_use = {sender.id for sent in stored.values() for sender in sent if not sender.lms}
            renamed = _new_ids(before, roster, in_use, invited)
            book.enrol(roster)
            book.rename(renamed)
        found = {name: _identify(sent, roster, invited) for name, sent in arriving.items()}

        def new_id(old: str) -> str:
            return renamed.get(old, old)

        listed_before = {new_id(person.id) for person in before}
        for name in {*stored, *found}:
            senders = {one.key: one for one in (*stored.get(name, ()), *found.get(name, ()))}
            moved: Owners = {}
            if name in stored:
                then, now = (_identify(senders.values(), r, invited) for r in (before, roster))
                moved = {one: now[one] for one in now if now[one] != [*map(new_id, then[one])]}
            ownership = Ownership(book, name, listed_before, {person.id for person in roster})
            ownership.settle(moved | found.get(name, {}))
    return found


def _identify(senders: Collection[Sender], roster: Sequence[Person], invited: set[str]) -> Owners:
    """The roster's ids where it knows the sender, else the sender's own."""
    matches, enrolled = match(senders, roster) if roster else {}, {one.id for one in roster}
    return {
        sender: [sender.id]
        if not sender.lms and sender.id in invited  # their token goes on opening this id
        else [person.id for person in matches.get(sender, [])]
        or [sender.stand_in if sender.id in enrolled else sender.id]
        for sender in senders
    }


def _new_ids(
    before: Sequence[Person], after: Sequence[Person], in_use: set[str], invited: set[str]
) -> dict[str, str]:
    """The people whom both rosters list, but under different ids. The surest clue comes first."""
    old, new, renamed = set(before), set(after), {}

    def pair(ours: Clue, theirs: Clue | None = None) -> None:
        heirs = _sole_holders(new, theirs or ours)
        for clue, person in _sole_holders(old, ours).items():
            if (heir := heirs.get(clue)) and heir in new:
                old.remove(person)
                new.remove(heir)
                if heir.id != person.id and invited.isdisjoint((person.id, heir.id)):
                    renamed[person.id] = heir.id

    pair(lambda one: [(one.id, one.name)])
    pair(lambda one: [one.email.casefold()])
    pair(lambda one: [one.login.casefold()])
    pair(lambda one: [one.lms == "canvas" and one.lms_id])  # Moodle's holds for one assignment
    pair(lambda one: [one.id], lambda one: {*one.aliases} - {one.id, one.lms_id})
    # It is a namesake if the rest differs, or if work was handed in under the old id.
    pair(lambda one: [_details(one)] * (one.id not in in_use), lambda one: [_details(one)])
    listed = {person.id for person in before}
    while clashes := [id for id, to in renamed.items() if to in listed and to not in renamed]:
        renamed = {id: to for id, to in renamed.items() if id not in clashes}
    return renamed


def _details(person: Person) -> object:
    return person.name and (person.name, person.email.casefold(), person.login.casefold())


def _sole_holders(people: Iterable[Person], clue: Clue) -> dict[object, Person]:
    holders = defaultdict(list)
    for person in people:
        for found in filter(None, set(clue(person))):
            holders[found].append(person)
    return {found: one for found, (one, *others) in holders.items() if not others}
