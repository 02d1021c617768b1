"""Grading in the background. The queue itself is the gradebook's, so it survives a kill."""

import logging
import threading
import time
from concurrent.futures import Future

from msgspec.structs import replace

from grader.classroom.records import Attempt
from grader.engine import Job
from grader.errors import FairgradeError
from grader.result import Status
from grader.server.edition import Edition, Setup
from grader.server.store import Store
from grader.server.turns import Task, Turns

FREE = (Status.UNREADABLE, Status.MISSING, Status.GRADER_ERROR)  # these use no attempt
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Grading:
    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup = store, setup
        self.edition = Edition(setup)
        self._turns = Turns(setup.places)
        self._promises: dict[Task, Future[None]] = {}
        self._running: dict[Task, threading.Thread] = {}
        self._changed = threading.Condition()
        self._reloading = threading.Lock()
        self._closed = threading.Event()
        self._resume()
        for work in (self._dispatch, self._check):
            threading.Thread(target=work, daemon=True).start()

    def ask(self, attempt: Attempt, *, public: bool = False, awaited: bool = True) -> Future[None]:
        """Done when the result is stored."""
        task = Task(attempt.student, attempt.id, public)
        with self._changed:
            if task not in self._running:
                self._turns.add(task, awaited=awaited)
                self._changed.notify()
            return self._promises.setdefault(task, Future())

    def reload(self) -> None:
        """Read the course again and regrade what it changes. A broken one replaces nothing."""
        with self._reloading:
            spare = Edition(self._setup)
            try:
                spare.check()
                with self._changed:
                    self.edition, spare = spare, self.edition
                    self._resume()
            finally:
                spare.close()

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            running = list(self._running.values())
        self.edition.close()
        for thread in running:
            thread.join()

    def _resume(self) -> None:
        self._store.forget_previews()
        for name, fingerprint in self.edition.fingerprints.items():
            self._store.requeue(name, fingerprint)
        for attempt in self._store.queue():
            if attempt.assignment in self.edition.fingerprints:
                self.ask(attempt, awaited=False)

    def _check(self) -> None:
        """This also warms a worker. The other exercises can be graded even if one is broken."""
        edition = self.edition
        try:
            edition.check()
        except Exception as error:
            if self._is_current(edition):
                log.error("%s", error)

    def _dispatch(self) -> None:
        with self._changed:
            while not self._closed.is_set():
                has_room = len(self._running) < self._setup.workers
                if has_room and (task := self._turns.take(time.monotonic())):
                    self._running[task] = threading.Thread(target=self._run, args=[task])
                    self._running[task].start()
                else:
                    self._changed.wait(0.25 if self._running else None)  # a job may turn slow

    def _run(self, task: Task) -> None:
        shown = False
        while not self._closed.is_set():
            edition = self.edition
            try:
                shown = self._grade(task, edition)
            except Exception as error:  # such as a full disk
                if self._is_current(edition):
                    is_ours = not isinstance(error, FairgradeError)
                    log.error("Attempt %s: %s", task.attempt, error, exc_info=is_ours)
                    self._closed.wait(RETRY_SECONDS)
                continue
            with self._changed:
                if self._is_current(edition):
                    del self._running[task]
                    self._turns.finish(task, time.monotonic(), judged=shown)
                    self._promises.pop(task).set_result(None)
                    self._changed.notify()
                    return

    def _grade(self, task: Task, edition: Edition) -> bool:
        """Store what is lacking. Returns whether this is a run whose length the student may see."""
        attempt = self._store.attempt(task.attempt)
        if not attempt or attempt.assignment not in edition.fingerprints:
            return False
        if self._store.preview(attempt.id) if task.public else not attempt.queued:
            return False
        rules = edition.course.assignments[attempt.assignment]
        job = Job(self._store.files(attempt.id), rules.items, attempt.student)
        guarded = edition.guarded[attempt.assignment]
        preview = edition.public_engine.grade(replace(job, items=guarded)) if task.public else None
        # An attempt is given back by its full result, so that one must not wait in the background.
        is_due = preview is None or (attempt.queued and preview.status in FREE)
        result = edition.engine.grade(job) if is_due else None
        with self._changed:  # a job cut short by a reload or a shutdown is an error, and is dropped
            if result and self._is_current(edition):
                fingerprint = edition.fingerprints[attempt.assignment]
                self._store.save_result(attempt.id, result, fingerprint)
            if preview and self._is_current(edition):
                self._store.save_preview(attempt.id, preview)
        return task.public == (guarded == rules.items)

    def _is_current(self, edition: Edition) -> bool:
        return edition is self.edition and not self._closed.is_set()
