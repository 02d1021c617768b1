"""What every request may use."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from filelock import FileLock, Timeout
from msgspec import Struct

from grader.course import Course
from grader.errors import InputError
from grader.language import say
from grader.server.accounts import Accounts
from grader.server.edition import Setup
from grader.server.grading import Grading
from grader.server.store import Store


class Site(Struct, frozen=True):
    store: Store
    accounts: Accounts
    grading: Grading
    language: str  # for a browser that asks for none of ours

    @property
    def course(self) -> Course:
        return self.grading.edition.course


@contextmanager
def open_site(setup: Setup, language: str) -> Iterator[Site]:
    with Store(setup.out) as store:
        try:
            lock = FileLock(setup.out / ".server.lock").acquire(timeout=1)
        except Timeout:
            message = say("Another server is using {folder}. Stop it first.", folder=setup.out)
            raise InputError(message) from None
        with lock, closing(Grading(store, setup)) as grading:
            yield Site(store, Accounts(store), grading, language)
