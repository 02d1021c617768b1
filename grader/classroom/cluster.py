"""Grading on a Dask cluster, where each worker keeps an ordinary warm `Engine`.

The scheduler and the workers are trusted, for they receive the solutions. Nothing needs a shared
disk: the course travels in a plugin, and each submission in its task.
"""

import asyncio
import pickle
import tempfile
import uuid
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from distributed import Client, Status, WorkerPlugin, get_worker

from grader.classroom.fingerprint import describe_environment, files_under
from grader.course import Course, load_course
from grader.engine import Engine, Job
from grader.engine.pool import fault_result
from grader.errors import FairgradeError, InputError
from grader.language import Text, say
from grader.result import Result
from grader.sandbox import scratch, support


class Outpost(WorkerPlugin):
    """Only a worker that is fit to grade offers the resource that our tasks ask for.

    Dask also sets this up on workers that join later, so they are vetted in the same way.
    """

    def __init__(self, course: Course, sandbox: bool) -> None:
        self.name = f"fairgrade-{uuid.uuid4().hex}"
        self.sandbox = sandbox
        self.environment = describe_environment()
        parts = (course.public, course.secret, *course.scripts)
        self.files = {
            file.relative_to(course.root).as_posix(): file.read_bytes()
            for part in parts
            for file in files_under(part)
        }

    async def setup(self, worker: Any) -> None:
        self.stack = ExitStack()
        self.refusal = await asyncio.to_thread(self._start, worker)
        if not self.refusal:
            await worker.set_resources(**{self.name: self.engine.jobs})
            if worker.status is Status.running:  # only a resumed worker is offered waiting tasks
                worker.status = Status.paused
                worker.status = Status.running

    async def teardown(self, worker: Any) -> None:
        await asyncio.to_thread(self.stack.close)

    def _start(self, worker: Any) -> Text | None:
        if differences := _differences(self.environment, describe_environment()):
            return say("its environment differs from this one in: {parts}", parts=differences)
        if self.sandbox and (obstacle := support.obstacle_to_confinement()):
            return obstacle
        folder = self.stack.enter_context(tempfile.TemporaryDirectory(dir=worker.local_directory))
        scratch.fill(Path(folder), self.files)
        engine = Engine(load_course(Path(folder)), worker.state.nthreads, self.sandbox)
        self.engine = self.stack.enter_context(engine)
        return None


class ClusterEngine:
    """What a batch needs of an `Engine`, done by the workers of the scheduler at `address`."""

    def __init__(self, course: Course, address: str, sandbox: bool = True) -> None:
        self.course = course
        self.address = address
        self.outpost = Outpost(course, sandbox)
        self.protections = support.protections(sandbox)
        self.jobs = 0
        self.refusals: list[Text] = []

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            client = stack.enter_context(self._connect())
            client.register_plugin(self.outpost)
            stack.callback(self._withdraw, client)
            for worker, (jobs, refusal) in client.run(_readiness, self.outpost.name).items():
                self.jobs += jobs
                if refusal:
                    refused = say("Worker {worker} is refused: {why}.", worker=worker, why=refusal)
                    self.refusals.append(refused)
            if not self.jobs:
                raise InputError(
                    say(
                        "No worker of this cluster can grade. {reason}",
                        reason=next(iter(self.refusals), say("Start one with `dask worker`.")),
                    )
                )
            self.executor = client.get_executor(pure=False, resources={self.outpost.name: 1})
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.executor.shutdown(wait=False)
        self.stack.close()

    def check(self, ids: Iterable[str]) -> None:
        if error := self.executor.submit(_check, self.outpost.name, tuple(ids)).result():
            raise error

    def submit(self, job: Job) -> Future[Result]:
        result: Future[Result] = Future()

        def settle(remote: Future[Result]) -> None:
            try:
                result.set_result(remote.result())
            except BaseException as error:  # if a worker died, Dask has tried others by now
                cause = say("The cluster failed: {reason}", reason=repr(error))
                result.set_result(fault_result(self.course, job, cause))

        # As bytes, since Dask would look inside anything else for tasks of its own.
        self.executor.submit(_grade, self.outpost.name, pickle.dumps(job)).add_done_callback(settle)
        return result

    def _connect(self) -> Any:
        try:
            return Client(self.address, timeout=5, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            raise InputError(
                say(
                    "Cannot reach a Dask scheduler at {address}: {reason}",
                    address=self.address,
                    reason=error,
                )
            ) from None

    def _withdraw(self, client: Any) -> None:
        with suppress(Exception):  # the cluster may have gone
            client.unregister_worker_plugin(self.outpost.name)


def _differences(ours: dict[str, Any], theirs: dict[str, Any]) -> str:
    parts = [key for key in ours if key != "packages" and ours[key] != theirs.get(key)]
    return ", ".join([*parts, *sorted(set(ours["packages"]) ^ set(theirs["packages"]))][:8])


def _readiness(name: str, dask_worker: Any) -> tuple[int, Text | None]:
    outpost = dask_worker.plugins[name]
    return (0, outpost.refusal) if outpost.refusal else (outpost.engine.jobs, None)


def _engine(name: str) -> Engine:
    outpost: Any = get_worker().plugins[name]
    engine: Engine = outpost.engine
    return engine


def _check(name: str, ids: tuple[str, ...]) -> FairgradeError | None:
    try:
        _engine(name).check(ids)
    except FairgradeError as error:
        return error
    return None


def _grade(name: str, job: bytes) -> Result:
    return _engine(name).grade(pickle.loads(job))
