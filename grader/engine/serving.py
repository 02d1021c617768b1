"""A worker's loop: stay warm, and fork a judge for each task."""

import gc
import os
import pickle
import select
import signal
import sys
import threading
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import psutil
from msgspec import Struct

from grader.engine.job import Setup, Task
from grader.errors import CourseError, FairgradeError, GraderError
from grader.extract.accidents import stub_of
from grader.judge.grading import grade
from grader.judge.marking import Bench, Memo, needs_of, prove_suite
from grader.judge.suites import Suites
from grader.language import LANGUAGES, catalogue, say
from grader.result import Result
from grader.sandbox import support
from grader.sandbox.descendants import kill_descendants
from grader.sandbox.launchers import Launcher
from grader.sandbox.libraries import preload
from grader.sandbox.process import Sandbox
from grader.sandbox.scratch import remove

if sys.platform == "linux":
    from grader.sandbox.resources import limit_memory


class Lessons(Struct, frozen=True):
    """What a judge had to work out or load, which the worker can have ready for the next."""

    memo: Memo
    suites: list[str]
    modules: list[str]


def serve(launcher: Launcher, scratch: Path) -> None:
    tasks, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)  # a suite may read or print
    os.dup2(nothing, 1)
    with suppress(EOFError, BrokenPipeError):
        setup: Setup = pickle.load(tasks)
        sandbox = Sandbox(launcher, scratch, setup.protections, setup.secrets)
        if sandbox.confines:
            launcher.prepare(scratch, setup.secrets)
        bench = Bench(setup.course, Suites(setup.course, scratch), sandbox, Memo())
        lessons = None
        while True:
            task: Task = pickle.load(tasks)
            _warm_up(bench, task, lessons)
            if task.last:
                threading.Thread(target=_follow, args=(tasks, scratch.parent), daemon=True).start()
                reply = _judge(bench, task)
            else:
                reply, lessons = _judge_in_fork(bench, task, tasks.fileno())
            replies.write(reply)
            replies.flush()
            if task.last:
                return


def _follow(coordinator: BinaryIO, folder: Path) -> None:
    """A worker that is its own judge must still leave when the coordinator does."""
    coordinator.read()
    with suppress(OSError):
        kill_descendants(os.getpid())
        remove(folder)
    os._exit(0)


def _warm_up(bench: Bench, task: Task, lessons: Lessons | None) -> None:
    """Done only when another task comes, so that grading one file pays for nothing twice."""
    bench.suites.collect(task.items or ())
    if lessons:
        bench.suites.collect(lessons.suites)
        preload(lessons.modules)
        for id in lessons.suites:
            with suppress(CourseError):
                stub_of(needs_of(bench.course.exercises[id]).stub)
        for language in LANGUAGES:  # or every judge would read them again
            catalogue(language)
        bench.memo.sound |= lessons.memo.sound
        bench.memo.behaviours |= lessons.memo.behaviours
    gc.freeze()


def _judge_in_fork(bench: Bench, task: Task, coordinator: int) -> tuple[bytes, Lessons]:
    ours, theirs = os.pipe()
    if not (pid := os.fork()):
        try:
            loaded, known = len(sys.modules), set(bench.memo.behaviours)
            reply = _judge(bench, task)
            new = {id: found for id, found in bench.memo.behaviours.items() if id not in known}
            # From the end, since touching the other names would copy their pages.
            modules = [*islice(reversed(sys.modules), max(0, len(sys.modules) - loaded))][::-1]
            lessons = Lessons(
                Memo(bench.memo.sound, new),
                list(bench.suites.collected),
                [name for name in modules if "test_" not in name],
            )
            with os.fdopen(theirs, "wb") as pipe:
                pickle.dump((reply, lessons), pipe)
        except BaseException:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(0)
    os.close(theirs)
    try:
        with os.fdopen(ours, "rb") as pipe:
            if ours not in select.select([ours, coordinator], [], [])[0]:
                raise EOFError  # the coordinator has gone
            if not pipe.peek():
                raise ChildProcessError("the judge died")
            answer: tuple[bytes, Lessons] = pickle.load(pipe)
            return answer
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def _judge(bench: Bench, task: Task) -> bytes:
    if support.can_fork():
        largest = max((e.limits.memory_mb for e in bench.course.exercises.values()), default=0)
        limit_memory(int(1024 + largest) << 20)  # results are bounded, but not their number
        if task.alone:  # a judge and its child take turns, and waking an idle core is slow
            os.sched_setaffinity(0, [psutil.Process().cpu_num()])
    gc.enable()
    reply: Result | FairgradeError = Result(files=())
    try:
        if task.submission:
            reply = grade(bench, task.submission, task.items, task.student, task.depth)
        else:
            _prove(bench, task.items or ())
    except FairgradeError as error:
        reply = error
    except Exception as error:
        sys.excepthook(*sys.exc_info())
        reply = GraderError(say("The grader failed: {reason}", reason=repr(error)))
    return pickle.dumps(reply)


def _prove(bench: Bench, items: tuple[str, ...]) -> None:
    for id in items:
        if id in bench.course.exercises:
            prove_suite(bench, bench.course.exercises[id])
        else:
            from grader.quiz.loading import load_keys, load_quiz

            load_keys(bench.course, load_quiz(bench.course, id))
