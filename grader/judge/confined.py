"""A student's program in a child process, which is replaced whenever it has to be stopped."""

import os
import posixpath
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course import Exercise
from grader.errors import GraderError
from grader.extract.advice import advise
from grader.extract.model import Program, Statement
from grader.judge.failures import Ancestry, Stopped, StudentError
from grader.judge.fence import fence
from grader.judge.locating import SourceMap
from grader.judge.patience import patience
from grader.judge.proxy import Handle
from grader.judge.session import Effect, Session
from grader.judge.showing import clean
from grader.judge.trusted import TrustedSession
from grader.language import Text, say
from grader.result import Error, Location
from grader.sandbox import scratch
from grader.sandbox.child import Plan
from grader.sandbox.libraries import libraries_for
from grader.sandbox.process import Child, Ending, Frame, Sandbox
from grader.sandbox.watchdog import MAX_THREADS, TICK, Limit
from grader.sandbox.wire import WireError

# Once an exercise has used up its time, what is left still gets this share of its own limit,
# so that a hang in one function does not cost a quick and right one its marks.
LAST_CHANCE = 0.1
# Top-level code is abandoned after this many times the exercise's limit.
LOADING_PATIENCE = 3


class History(Struct):
    """The statements that went badly, by index, so that no later run waits for them again."""

    fatal: dict[int, Error] = {}
    slow: dict[int, Error] = {}


class ConfinedSession(Session):
    def __init__(
        self,
        sandbox: Sandbox,
        exercise: Exercise,
        program: Program,
        attachments: Mapping[str, bytes],
        lent: Mapping[str, Callable[..., Any]],
        history: History,
    ) -> None:
        super().__init__(exercise)
        self.limits = exercise.limits
        self.child: Child | None = None
        self.testing_seconds = self.loading_seconds = 0.0
        self.reading_seconds = 0.0  # ours, on replies: they cost little to send and much to read
        self.lent = dict(lent)
        self.sandbox = sandbox
        self.statements = program.statements
        own = {**attachments, **program.files}
        data = exercise.data_files().items()
        self.files = own | {posixpath.join(program.folder, name): file for name, file in data}
        self.sources = SourceMap(sandbox.scratch, own)
        self.history = history
        self.failures: dict[int, Error] = {}  # of the first loading, which saw no test's input
        self.fault: OSError | None = None
        self.plan = Plan(
            scratch=str(sandbox.scratch),
            secrets=sandbox.secrets if sandbox.confines else None,
            folder=program.folder if scratch.is_inside(program.folder) else "",
            cores=[*os.sched_getaffinity(0)] if sys.platform == "linux" else [],
            libraries=libraries_for(self._all_code(own), exercise.requires),
            memory_bytes=int(self.limits.memory_mb * 2**20),
            scratch_bytes=int(self.limits.scratch_mb * 2**20),
            output_bytes=self.output_limit,
        )

    def start(self) -> None:
        """Load the program, carrying on past statements that fail."""
        self.failures = self._load()

    def begin_test(self, seed: int) -> None:
        if self.child is None:
            self._load()
        super().begin_test(seed)
        hurried = self.testing_seconds >= self.limits.exercise_seconds
        self._allow(self.limits.test_seconds * (LAST_CHANCE if hurried else 1))

    def end_test(self) -> Error | None:
        """The limit or crash that fails this test, whatever the test made of it."""
        self.testing_seconds += self._seconds_used()
        if self.child and self.child.watchdog.scratch_is_overfull():
            self._stop(self._limit(Limit.SCRATCH))
        elif self.child and self.child.watchdog.breach:
            self._lose_child()
        if self.fault:
            raise self.fault
        return self.stopped.error if self.stopped else None

    def exchange(self, request: bytes) -> bytes:
        if self.child is None:
            raise self.stopped or Stopped(Error(kind="", message=say("Your code had stopped.")))
        try:
            return self.child.channel.ask(request, self.serve_callback)
        except (EOFError, BrokenPipeError):
            raise self._lose_child() from None
        except WireError:
            raise
        except BaseException:
            self.close()  # it is left in the middle of a call
            raise

    def converse(self, operation: str, *operands: Any) -> tuple[Any, list[Any] | None]:
        before, start = self.reading_seconds, time.thread_time()
        try:
            return super().converse(operation, *operands)
        except WireError as error:
            raise self._stop(say("Your code sent a result that is unusable: {why}.", why=error))  # noqa: B904
        finally:
            self.reading_seconds = before + time.thread_time() - start

    def call_back(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Effect:
        if not isinstance(function, Handle):
            return super().call_back(function, arguments, keywords)
        with fence(self.sandbox.scratch):
            if isinstance(lender := function._session, TrustedSession):
                return lender.call_on_loan(function, arguments, keywords, self.variables)
            return super().call_back(function, arguments, keywords)

    def failure(
        self, kinds: Ancestry, message: str, frames: list[Any], attributes: dict[str, Any]
    ) -> BaseException:
        failure = super().failure(kinds, message, frames, attributes)
        if not isinstance(failure, StudentError):
            return failure
        error = failure.error
        if "MemoryError" in kinds:
            return self._stop(self._limit(Limit.MEMORY), error.frames)
        if "OSError" in kinds and message.startswith("[Errno 27]"):  # EFBIG
            return self._stop(self._limit(Limit.SCRATCH), error.frames)
        if "OSError" in kinds and self.disk_is_full():
            self.fault = OSError("the disk is full")
        failure.error = replace(error, advice=advise(error))
        return failure

    def disk_is_full(self) -> bool:
        return shutil.disk_usage(self.sandbox.scratch).free < 2**20

    def locate(self, frames: Sequence[Frame]) -> tuple[Location, ...]:
        return self.sources.locate(frames)

    def run_again(self) -> str:
        printed, self.functions = "", {}
        for statement in self.statements:
            try:
                self._run(statement)
            except StudentError as failure:
                if isinstance(failure, SystemExit):
                    break
            finally:
                printed = clean(printed + self.printed, self.output_limit)
                self.printed = ""
        self._lend(self.lent)
        self.printed = printed
        return printed

    def close(self) -> None:
        self._end_child()

    def _all_code(self, attachments: Mapping[str, bytes]) -> list[str]:
        code = [statement.source for statement in self.statements]
        whole = "\n".join(code)
        modules = {name: data for name, data in attachments.items() if name.endswith(".py")}
        stems = {name: name.removesuffix(".py").rpartition("/")[2] for name in modules}
        return code + [modules[name].decode("latin-1") for name in modules if stems[name] in whole]

    def _load(self) -> dict[int, Error]:
        failures: dict[int, Error] = {}
        while not self._load_once(failures):
            # Each round has one more statement to leave out, and may end before it is timed.
            self.loading_seconds += TICK
        return failures

    def _load_once(self, failures: dict[int, Error]) -> bool:
        self._end_child()
        self.child = Child(self.sandbox, self.plan, self.files)
        self.forget_test(0)
        for index, statement in enumerate(self.statements):
            if self.loading_seconds > LOADING_PATIENCE * self.limits.exercise_seconds:
                gave_up = say(
                    "Top-level code took too long in all, so it was not run from here on."
                )
                failures[index] = Error(kind="", message=gave_up, frames=(statement.where,))
                break
            error = statement.syntax_error or self.history.fatal.get(index)
            if error := error or self._try_statement(index, statement):
                failures[index] = error
            if self.child is None:
                self.history.fatal[index] = failures[index]
                return False
        self._allow(self.limits.statement_seconds)
        # If this fails then so will the tests, and they will say why.
        with suppress(Stopped, StudentError), patience(self.limits.statement_seconds + 2):
            self._lend(self.lent)
        return True

    def _lend(self, names: Iterable[str]) -> None:
        for name in names:
            self.request("lend", name, self.lent[name])

    def _try_statement(self, index: int, statement: Statement) -> Error | None:
        hurried = index in self.history.slow or (
            len(self.history.slow) + len(self.history.fatal) > 0
            and self.loading_seconds >= self.limits.exercise_seconds
        )
        self._allow(self.limits.statement_seconds * (LAST_CHANCE if hurried else 1), interrupt=True)
        error = None
        try:
            with patience(self.allowed + 2):
                self._run(statement)
        except (StudentError, Stopped) as failure:
            error = failure.error
        self.loading_seconds += self._seconds_used()
        if self.fault:
            raise self.fault
        if self.child and self.child.watchdog.scratch_is_overfull():
            error = self._stop(self._limit(Limit.SCRATCH)).error
        if self.child and self.child.watchdog.interrupted:
            frames = (error and error.frames) or (statement.where,)
            late = Error(kind="", message=self._limit(Limit.TIME), frames=frames)
            return self.history.slow.setdefault(index, late)
        return error and replace(error, frames=error.frames or (statement.where,))

    def _run(self, statement: Statement) -> None:
        if not statement.syntax_error:
            # A default argument or an alias keeps what its name held when the statement ran.
            self._lend(name for name in self.lent if name in statement.source)
            self.request("run", statement.source, self.sources.name(statement), statement.line)

    def _allow(self, seconds: float, interrupt: bool = False) -> None:
        self.allowed, self.reading_seconds = seconds, 0.0
        self.started = self.clock = self.child.watchdog.seconds if self.child else 0.0
        if self.child:
            self.child.watchdog.allow(seconds, interrupt)

    def _seconds_used(self) -> float:
        now = self.child.watchdog.seconds if self.child else self.clock
        return now - self.started + self.reading_seconds

    def _end_child(self, hung_up: bool = False) -> Ending | None:
        child, self.child = self.child, None
        self.handles, self.functions = {}, {}
        if child is None:
            return None
        self.clock = child.watchdog.seconds
        try:
            return child.end(hung_up)
        except OSError as fault:
            self.fault = fault
            raise GraderError(str(fault)) from fault

    def _lose_child(self) -> Stopped:
        ending = self._end_child(hung_up=True)
        assert ending
        message = self._limit(ending.breach) if ending.breach else _crash(ending.status)
        return self._stop(message, self.locate(ending.frames))

    def _stop(self, message: Text, frames: tuple[Location, ...] = ()) -> Stopped:
        self._end_child()
        self.stopped = self.stopped or Stopped(Error(kind="", message=message, frames=frames))
        return self.stopped

    def _limit(self, limit: Limit) -> Text:
        match limit:
            case Limit.TIME:
                return say("Stopped at the time limit of {seconds:g} s.", seconds=self.allowed)
            case Limit.MEMORY:
                return say("Stopped at the memory limit of {mb:g} MB.", mb=self.limits.memory_mb)
            case Limit.SCRATCH:
                return say("Stopped at the limit of {mb:g} MB of files.", mb=self.limits.scratch_mb)
            case Limit.THREADS:
                return say("Stopped at the limit of {count} threads.", count=MAX_THREADS)


def _crash(status: int | None) -> Text:
    if status is not None and -status in tuple(signal.Signals):
        return say("Python crashed ({signal}).", signal=signal.Signals(-status).name)
    return say("Your code ended the program before it gave a result.")
