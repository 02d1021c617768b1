"""The life of a student child, whether it was forked or spawned.

It starts with three pipes as its standard streams: the judge's questions, its own answers, and
one for the stack that it dumps when it is stopped or crashes.
"""

import faulthandler
import json
import os
import signal
import sys
import tempfile
import types
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypedDict

from grader.sandbox import surroundings, wire
from grader.sandbox.channel import Channel
from grader.sandbox.libraries import preload
from grader.sandbox.runner import Runner
from grader.sandbox.streams import Output

if sys.platform != "win32":
    from grader.sandbox import resources


class Plan(TypedDict):
    scratch: str
    secrets: list[str] | None  # None if it is not to be confined
    folder: str  # to work in, under scratch
    libraries: list[str]
    cores: list[int]  # where a fork server puts it
    memory_bytes: int
    scratch_bytes: int
    output_bytes: int


def live(plan: Plan, confine: Callable[[], None] | None) -> NoReturn:
    try:
        channel = _take_pipes()
        try:
            _move_in(plan["scratch"], plan["folder"])
            _limit_resources(plan)
            if plan["secrets"] is not None:
                assert confine, "confinement is not available"
                confine()
        except Exception as error:
            channel.answer(wire.encode(repr(error)))
            raise
        channel.answer(wire.encode(os.getpid()))
        _serve(channel, plan)
    finally:
        os._exit(1)


def _take_pipes() -> Channel:
    questions, answers, stack = (os.dup(stream) for stream in range(3))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    faulthandler.enable(stack, all_threads=False)
    if sys.platform != "win32":
        # Unlike a Python handler, this one also works in the middle of C code.
        faulthandler.register(signal.SIGUSR1, stack, all_threads=False, chain=True)
    return Channel(os.fdopen(questions, "rb"), os.fdopen(answers, "wb"))


def _move_in(scratch: str, folder: str) -> None:
    os.chdir(scratch)
    sys.path.insert(0, scratch)
    if folder:
        with suppress(OSError):  # a name that this file system cannot hold
            Path(folder).mkdir(parents=True, exist_ok=True)
            os.chdir(folder)
            sys.path.insert(0, str(Path.cwd()))
    _forget_namesakes()
    os.environ["HOME"] = os.environ["TMPDIR"] = scratch
    os.environ["FAIRGRADE_GRADING"] = "1"
    tempfile.tempdir = scratch
    sys.argv = [""]
    sys.dont_write_bytecode = True


def _forget_namesakes() -> None:
    """A student's own fractions.py comes before the standard one, though we have loaded that."""
    for file in os.listdir():  # noqa: PTH208
        if file.endswith(".py") and file[:-3] in sys.stdlib_module_names:
            spec = getattr(sys.modules.get(file[:-3]), "__spec__", None)
            if spec and spec.has_location:
                del sys.modules[spec.name]


def _limit_resources(plan: Plan) -> None:
    if sys.platform != "win32":
        resources.limit_files(plan["scratch_bytes"])
    if sys.platform == "linux":
        resources.limit_memory(plan["memory_bytes"])


def _serve(channel: Channel, plan: Plan) -> None:
    def interrupt(*_: object) -> None:
        if not channel.waiting_on:
            raise KeyboardInterrupt

    main = types.ModuleType("__main__")
    vars(main)["__file__"] = f"{sys.path[0]}{os.sep}__main__.py"
    sys.modules["__main__"] = main
    sys.stdout = output = Output(plan["output_bytes"])
    sys.stderr = Output(0)
    surroundings.furnish()
    signal.signal(signal.SIGINT, interrupt)
    runner: Runner = Runner(vars(main), lambda asked: channel.ask(asked, runner.answer), output)
    channel.await_answer(runner.answer)


if __name__ == "__main__":
    spawned: Plan = json.loads(sys.argv[1])
    preload(spawned["libraries"])
    live(spawned, None)
