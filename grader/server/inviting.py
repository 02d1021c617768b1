"""Giving out tokens. Whoever has one keeps it unless they are named."""

from collections.abc import Sequence

from grader.classroom.enrolment import Enrolment
from grader.classroom.records import Person
from grader.errors import InputError
from grader.language import Text, say
from grader.server.accounts import Account, Accounts, Role


def invite(
    accounts: Accounts,
    people: Sequence[Person],
    instructors: Sequence[str],
    reissue: Sequence[str],
    revoke: Sequence[str],
) -> tuple[dict[Account, str], list[Text]]:
    """Call this in a transaction, and end it only when the tokens have been written down."""
    known = accounts.everyone()
    listed = [Account(Role.STUDENT, person.id) for person in people]
    listed += [Account(Role.INSTRUCTOR, name.strip()) for name in instructors]
    _check_distinct([*known, *listed])
    revoked = [_named(known, name) for name in revoke]
    renewed = [_named(known, name) for name in reissue]
    Enrolment(accounts.store, people, merge=True).apply()
    new = dict.fromkeys([*(one for one in listed if one not in known), *renewed])
    tokens = {account: accounts.issue(account) for account in new if account not in revoked}
    notes = [say("`{name}` can no longer sign in.", name=account.name) for account in revoked]
    for account in revoked:
        accounts.revoke(account)
    untouched, on_list = known.keys() - {*renewed, *revoked}, set(listed)
    if kept := sum(known[one] for one in untouched & on_list):
        message = say(
            "Already invited, and so not listed: {count}. Their tokens still work and cannot be "
            "shown again. To replace one, add --reissue ID.",
            count=kept,
        )
        notes.append(message)
    if barred := _names([one for one in untouched & on_list if not known[one]]):
        message = say("Still revoked: {names}. To let one in, add --reissue ID.", names=barred)
        notes.append(message)
    unlisted = [one for one in untouched - on_list if known[one] and one.role is Role.STUDENT]
    if people and unlisted:
        message = say(
            "Not on this roster, but still able to sign in: {names}. To stop one, add --revoke ID.",
            names=_names(unlisted),
        )
        notes.append(message)
    return tokens, notes


def _check_distinct(accounts: list[Account]) -> None:
    """A slip must neither split a student's work in two nor give them an instructor's rights."""
    seen: dict[str, Account] = {}
    for account in accounts:
        if not account.name:
            raise InputError(say("Give the instructor a name."))
        other = seen.setdefault(account.name.casefold().lstrip("0"), account)
        if other.role is not account.role:
            message = say(
                "`{name}` would be both a student and an instructor. Give the instructor another "
                "name.",
                name=account.name,
            )
            raise InputError(message)
        if other != account:
            message = say(
                "`{name}` is too like `{other}`, who is also invited. If they are one person, "
                "spell the id as before; otherwise choose another.",
                name=account.name,
                other=other.name,
            )
            raise InputError(message)


def _named(known: dict[Account, bool], name: str) -> Account:
    for role in Role:
        if Account(role, name) in known:
            return Account(role, name)
    raise InputError(say("`{name}` has not been invited. Check the id and --out.", name=name))


def _names(accounts: list[Account]) -> str:
    names = sorted(account.name for account in accounts)
    return ", ".join(names[:20] + ["…"] * (len(names) > 20))
