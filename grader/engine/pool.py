"""The coordinator's side: hands jobs to workers, and never turns a fault into a score."""

import os
import threading
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from grader.course import Course
from grader.engine.job import Job, Setup, Task
from grader.engine.remote import RemoteWorker
from grader.errors import CourseError, GraderError, InputError
from grader.judge.unmarked import unmarked
from grader.language import Text, say
from grader.points import ZERO
from grader.result import ExerciseResult, Note, Result, Status
from grader.sandbox import support


class Engine:
    """`sandbox` is True to insist on confinement, None to confine where possible, False for none.

    Student code can never read the course's solutions, nor any path in `secrets`.
    With `once`, no worker is kept warm, which makes a single job quicker.
    """

    def __init__(
        self,
        course: Course,
        jobs: int | None = None,
        sandbox: bool | None = True,
        secrets: Iterable[Path] = (),
        once: bool = False,
    ) -> None:
        self.course = course
        self.jobs = jobs or _cores()
        self._sandbox = sandbox
        self._once = once
        self._secrets = [str(path.resolve()) for path in (course.secret, *secrets)]
        self._threads = ThreadPoolExecutor(self.jobs, "grading")
        self._lock = threading.Lock()
        self._workers: set[RemoteWorker] = set()
        self._idle: list[RemoteWorker] = []
        self._closed = False

    def __enter__(self) -> Self:
        self._idle.append(self._start_worker())
        if self._sandbox and (obstacle := support.obstacle_to_confinement()):
            self.close()
            raise InputError(
                say(
                    "Student code cannot be confined here: {obstacle}. Run this in a Linux "
                    "container or in WSL or, if you trust every submission with your account, "
                    "add --no-sandbox.",
                    obstacle=obstacle,
                )
            )
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def protections(self) -> tuple[str, ...]:
        return support.protections(self._sandbox)

    def submit(self, job: Job) -> Future[Result]:
        return self._threads.submit(self._grade, job)

    def grade(self, job: Job) -> Result:
        return self.submit(job).result()

    def check(self, ids: Iterable[str]) -> None:
        """Raise CourseError unless these suites load and the reference solutions pass them."""
        if self.jobs > 1 and len(self._workers) == 1:
            self._idle.insert(0, self._start_worker())  # it can warm up meanwhile
        self._threads.submit(self._run, Task(None, tuple(ids))).result()

    def close(self) -> None:
        """Abandon what is unfinished, and leave no process or folder behind."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            workers, self._workers = self._workers, set()
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.close()
        self._threads.shutdown()

    def _grade(self, job: Job) -> Result:
        from grader.extract.reading import read_submission

        try:
            submission = read_submission(job.files, job.neighbours)
            return self._run(Task(submission, job.items, job.student, job.depth))
        except InputError as error:
            missing = tuple(unmarked(self.course, id, Status.MISSING) for id in job.items or ())
            return Result(files=tuple(job.files), exercises=missing, unreadable=error.message)
        except GraderError as error:
            return fault_result(self.course, job, error.message)
        except Exception as error:
            return fault_result(self.course, job, repr(error))

    def _run(self, task: Task) -> Result:
        try:
            return self._run_once(task)
        except CourseError:
            raise
        except (GraderError, OSError):
            return self._run_once(task, fresh=True)

    def _run_once(self, task: Task, fresh: bool = False) -> Result:
        try:
            worker = self._start_worker() if fresh else self._idle.pop()
        except IndexError:
            worker = self._start_worker()
        try:
            alone = len(self._workers) - len(self._idle) == 1
            return worker.run(replace(task, alone=alone, last=self._once or not support.can_fork()))
        finally:
            if worker.is_usable:
                self._idle.append(worker)
            elif not self._once:  # else it ends while the result is shown
                worker.close()
                self._workers.discard(worker)

    def _start_worker(self) -> RemoteWorker:
        with self._lock:
            if self._closed:
                raise GraderError(say("Grading was interrupted."))
            worker = RemoteWorker(lambda: Setup(self.course, self.protections, self._secrets))
            self._workers.add(worker)
            return worker


def fault_result(course: Course, job: Job, cause: Text) -> Result:
    failed = [unmarked(course, id, Status.GRADER_ERROR, cause) for id in job.items or ()]
    unknown = ExerciseResult(
        id="",
        title=course.title,
        status=Status.GRADER_ERROR,
        max_score=ZERO,
        notes=(Note(message=cause),),
    )
    return Result(files=tuple(job.files), exercises=tuple(failed or [unknown]))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
