"""Telling whom two rosters both list, but under different ids."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from grader.classroom.records import Person

Clue = Callable[[Person], Iterable[object]]


def new_ids(
    before: Collection[Person], after: Collection[Person], in_use: set[str], fixed: set[str]
) -> dict[str, str]:
    """By old id. Work was handed in under those `in_use`, and the `fixed` ones never change."""
    old, new = set(before), set(after)
    pairs: dict[Person, Person] = {}

    def fitting(ours: Clue, theirs: Clue | None = None) -> dict[Person, Person]:
        ones = _sole_holders(old.difference(pairs), ours)
        heirs = _sole_holders(new.difference(pairs.values()), theirs or ours)
        unique = {heirs[clue]: one for clue, one in ones.items() if clue in heirs}
        return {one: heir for heir, one in unique.items()}

    pairs |= fitting(lambda one: [(one.id, one.name)])
    pairs |= fitting(lambda one: [one.email.casefold()])
    pairs |= fitting(lambda one: [one.login.casefold()])
    pairs |= fitting(lambda one: [one.lms == "canvas" and one.lms_id])  # Moodle's do not last
    pairs |= fitting(lambda one: [one.id], _other_ids)
    pairs |= fitting(_other_ids, lambda one: [one.id])
    named = fitting(lambda one: [one.name]).items()
    by_name = {one: heir for one, heir in named if one.id not in in_use and not _differ(one, heir)}
    if 2 * (len(pairs) + len(by_name)) > len(old):  # else this is another class, with a namesake
        pairs |= by_name
    ids = ((one.id, heir.id) for one, heir in pairs.items())
    renamed = {id: to for id, to in ids if id != to and fixed.isdisjoint((id, to))}
    listed = {person.id for person in before}
    while clashes := {id for id, to in renamed.items() if to in listed and to not in renamed}:
        renamed = {id: to for id, to in renamed.items() if id not in clashes}
    return renamed


def _other_ids(person: Person) -> list[str]:
    return [id for id in person.aliases if id not in (person.id, person.lms_id)]


def _differ(one: Person, other: Person) -> bool:
    details = ((one.email, other.email), (one.login, other.login))
    return any(a and b and a.casefold() != b.casefold() for a, b in details)


def _sole_holders(people: Iterable[Person], clue: Clue) -> dict[object, Person]:
    holders = defaultdict(set)
    for person in people:
        for found in filter(None, clue(person)):
            holders[found].add(person)
    return {found: one for found, (one, *others) in holders.items() if not others}
