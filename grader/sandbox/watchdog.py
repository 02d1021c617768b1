"""Holds a child to its limits, from outside.

Time is the CPU that the child has used plus the time that it has kept the judge waiting while
asleep. Waiting for a core is neither, so a busy machine changes no score.
"""

import select
import signal
import sys
import threading
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

import psutil

from grader.sandbox import scratch
from grader.sandbox.channel import Channel
from grader.sandbox.child import Plan
from grader.sandbox.descendants import kill_descendants

TICK = 0.02
GRACE = 0.2  # to unwind after an interrupt
TICKS_TO_DUMP_STACK = 5
MAX_THREADS = 256


class Limit(Enum):
    TIME = auto()
    MEMORY = auto()
    SCRATCH = auto()
    THREADS = auto()


class Watchdog:
    def __init__(self, pid: int, channel: Channel, plan: Plan) -> None:
        self.pid = pid
        self.channel = channel
        self.plan = plan
        self.folder = Path(plan["scratch"])
        self.room = plan["scratch_bytes"] + scratch.usage(self.folder)
        self.seconds = 0.0
        self.deadline = float("inf")
        self.may_interrupt = False
        self.interrupted = False
        self.breach: Limit | None = None
        self.lock = threading.Lock()
        self.finished = threading.Event()
        self.thread = threading.Thread(target=self._watch, daemon=True)
        self.thread.start()

    def allow(self, seconds: float, interrupt: bool = False) -> None:
        """With `interrupt`, running out first raises KeyboardInterrupt, as in a notebook."""
        with self.lock:
            self.deadline = self.seconds + seconds
            self.may_interrupt = interrupt and sys.platform != "win32"
            self.interrupted = False

    def scratch_is_overfull(self) -> bool:
        return scratch.usage(self.folder) > self.room

    def has_exited(self) -> bool:
        """Whether the child ends without our help. Its pipes close a moment before it does."""
        with suppress(psutil.Error):
            for _ in range(100):
                if psutil.Process(self.pid).status() == psutil.STATUS_ZOMBIE:
                    return True
                self.finished.wait(0.002)
        return False

    def stop(self) -> None:
        self.finished.set()
        self.thread.join()

    def _watch(self) -> None:
        if self.finished.wait(TICK):
            return  # most children are gone before the first look
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.pid)
            # Counting starts here, since a spawned child has spent time on starting Python.
            self.cpu = sum(process.cpu_times()[:2])
            self.first_memory = process.memory_info().rss
            while not (breach := self._look(process)):
                if self.finished.wait(TICK):
                    return
            self.breach = breach
            if sys.platform != "win32":
                process.send_signal(signal.SIGUSR1)
                self.finished.wait(TICKS_TO_DUMP_STACK * TICK)
            kill_descendants(self.pid)  # there are some only if it is unconfined
            process.kill()

    def _look(self, process: psutil.Process) -> Limit | None:
        with process.oneshot():
            spent = sum(process.cpu_times()[:2]) - self.cpu
            self.cpu += spent
            self.seconds += spent or TICK * self._is_idle(process)
            if process.num_threads() > MAX_THREADS:
                return Limit.THREADS
            if process.memory_info().rss - self.first_memory > self.plan["memory_bytes"]:
                return Limit.MEMORY
        if scratch.usage(self.folder) + scratch.unnamed_usage(self.pid) > self.room:
            return Limit.SCRATCH
        with self.lock:
            if self.seconds <= self.deadline:
                return None
            if not self.may_interrupt:
                return Limit.TIME
            self.may_interrupt, self.interrupted = False, True
            self.deadline = self.seconds + GRACE
            process.send_signal(signal.SIGINT)
        return None

    def _is_idle(self, process: psutil.Process) -> bool:
        pipe = self.channel.waiting_on
        if pipe is None or sys.platform != "linux":
            return pipe is not None
        if process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            return False
        # If the pipe is ready, then it is the judge who is waiting for a core.
        poll = select.poll()
        poll.register(pipe, select.POLLIN if pipe is self.channel.reader else select.POLLOUT)
        return not poll.poll(0)
