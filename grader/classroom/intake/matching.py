"""Telling who on a list handed in what."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import combinations

from grader.classroom.records import Person, Sender
from grader.classroom.tables import heading

INTERNAL_IDS = ("canvas", "moodle", "brightspace")  # these number people for their own use
LABEL = re.compile(r"^\D+ ")
DATE = re.compile(r"(?<!\d)(\d{4}([-_.])\d\d\2\d\d|\d\d([-_.])\d\d\3\d{4})(?!\d)")


def match(
    senders: Collection[Sender],
    people: Collection[Person],
    also: Mapping[Sender, Iterable[Sender]] = {},
) -> dict[Sender, list[Person]]:
    """Whom each sender stands for: nobody, a person or a group. A doubtful match is none.

    `also` gives a sender's other identities, which a weak match must not contradict.
    """
    by_lms = _index(people, lambda person: [(person.lms, person.lms_id)] if person.lms else [])
    by_id = _index(people, lambda person: map(str.casefold, (person.id, *person.aliases)))
    by_group = _index(people, lambda person: filter(None, [_squash(person.group)]))
    found = {}
    for sender in senders:
        own = by_lms.get((sender.lms, sender.id), [])
        known = [sender, *also.get(sender, ())]
        alike = [
            person
            for person in by_id.get(sender.id.casefold(), [])
            if not _is_chance(sender, person, known)
        ] or by_id.get(sender.email.casefold() or None, [])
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
    guesses = _guesses([sender for sender in senders if sender not in found], people)
    claims = Counter([*guesses.values(), *(p for group in found.values() for p in group)])
    return found | {
        sender: [person]
        for sender, person in guesses.items()
        if claims[person] == 1
        and not any(_is_another(one, person) for one in (sender, *also.get(sender, ())))
    }


def is_guess(sender: Sender, person: Person) -> bool:
    """Whether a sender who has an id of their own was matched by something less."""
    ids = _plain([sender.id, sender.email])
    return sender.lms not in INTERNAL_IDS and ids.isdisjoint(_ids(person))


def _guesses(senders: list[Sender], people: Collection[Person]) -> dict[Sender, Person]:
    """By a name, or by an id within a file's name, where just one person fits."""
    if not senders:
        return {}
    by_name = _index(people, lambda person: _spellings(person.name))
    by_id = _index(people, _ids)
    guesses = {}
    for sender in senders:
        text = "" if sender.lms in INTERNAL_IDS else DATE.sub(" ", sender.id.lower())
        words = _plain(re.findall(r"[a-z\d]{3,}", text))
        fits = {person for word in words for person in by_id.get(word, [])}
        fits = {one for one in fits if not (sender.name and one.name) or _agree(sender, one)}
        fits = fits or set(by_name.get(_squash(sender.name or sender.id), []))
        if len(fits) == 1:
            guesses[sender] = fits.pop()
    return guesses


def _is_chance(sender: Sender, person: Person, known: list[Sender]) -> bool:
    """Whether an id that equals the LMS's own number for a person belongs to somebody else."""
    if sender.lms == person.lms or sender.id != person.lms_id:
        return False
    return any(
        one.email.casefold() != person.email.casefold()
        if one.email and person.email
        else one.name and person.name and not _agree(one, person)
        for one in known
    )


def _is_another(sender: Sender, person: Person) -> bool:
    """Namesakes are told apart by ids of one kind, such as two emails or two numbers."""
    if sender.lms == person.lms == "canvas":
        return sender.id != person.lms_id
    if sender.lms == "blackboard" and person.login and "@" not in sender.id + person.login:
        return sender.id.casefold() != person.login.casefold()
    has_id = sender.name and sender.lms not in INTERNAL_IDS  # else it may be just a file's name
    ours, theirs = _plain([sender.id if has_id else "", sender.email]), _ids(person)
    return ours.isdisjoint(theirs) and not {*map(_kind, ours)}.isdisjoint(map(_kind, theirs))


def _kind(id: str) -> str:
    """An email, a login, or a number with the pattern of its letters, as in A0123450."""
    if "@" in id:
        return "email"
    if not re.search(r"\d{3}|^\d+$", id):
        return "login"
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]", "a", id))


def _ids(person: Person) -> set[str]:
    """Without the number that an LMS keeps for its own use, such as `Participant 7`."""
    ids = (person.id, *person.aliases, person.email)
    return _plain(id for id in ids if person.lms_id not in (id, LABEL.sub("", id)))


def _plain(ids: Iterable[str]) -> set[str]:
    return {id.casefold().lstrip("0") for id in ids} - {""}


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
