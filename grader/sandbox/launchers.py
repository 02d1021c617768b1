"""The two ways to start a student child. Each runs one child at a time."""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Protocol

from grader.sandbox.child import Plan, live
from grader.sandbox.libraries import preload


class Launcher(Protocol):
    def prepare(self, scratch: Path, secrets: list[str]) -> None:
        """Get ready to confine, while the caller does something else."""

    def start(self, plan: Plan, pipes: Sequence[int]) -> None: ...

    def end(self) -> int:
        """Kill the child, wait until it has gone, and return its exit status."""

    def close(self) -> None: ...


class Spawner:
    """Starts a new interpreter for each child: for macOS and Windows, where fork is unsafe."""

    def prepare(self, scratch: Path, secrets: list[str]) -> None:
        pass

    def start(self, plan: Plan, pipes: Sequence[int]) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "grader.sandbox.child", json.dumps(plan)],
            stdin=pipes[0],
            stdout=pipes[1],
            stderr=pipes[2],
            start_new_session=True,
        )

    def end(self) -> int:
        if sys.platform != "win32":
            _kill_group(self.process.pid)
        self.process.kill()
        return self.process.wait()

    def close(self) -> None:
        pass


class ForkServers:
    """Forks children from warm processes. Make it before reading any secret: they inherit memory.

    Heavy libraries make every fork slower, so children that want them have their own server.
    """

    def __init__(self) -> None:
        self.pids: list[int] = []
        self.light = self.current = self._fork_server(["grader.sandbox.confinement"])
        self.heavy = self._fork_server([])

    def prepare(self, scratch: Path, secrets: list[str]) -> None:
        self.light.send(json.dumps({"scratch": str(scratch), "secrets": secrets}).encode())

    def start(self, plan: Plan, pipes: Sequence[int]) -> None:
        self.current = self.heavy if plan["libraries"] else self.light
        socket.send_fds(self.current, [json.dumps(plan).encode()], pipes)

    def end(self) -> int:
        self.current.send(b"end")
        if status := self.current.recv(16):
            return int(status)
        raise ConnectionError("the fork server has died")

    def close(self) -> None:
        self.light.close()
        self.heavy.close()
        for pid in self.pids:
            os.waitpid(pid, 0)

    def _fork_server(self, meanwhile: list[str]) -> socket.socket:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        if pid := os.fork():
            self.pids.append(pid)
            theirs.close()
            return ours
        try:
            ours.detach()
            _keep_only([theirs.fileno(), 2, 2])
            theirs.detach()
            preload(meanwhile)
            _serve(socket.socket(fileno=0))
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(0)


def _serve(control: socket.socket) -> None:
    confine = None
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 1 << 16, 3)
        if not message:
            return
        plan: Plan = json.loads(message)
        if confine is None and plan["secrets"] is not None:
            from grader.sandbox.confinement import Confinement

            confine = Confinement(Path(plan["scratch"]), map(Path, plan["secrets"]))
        if not pipes:
            continue
        preload(plan["libraries"])
        os.sched_setaffinity(0, plan["cores"])
        gc.freeze()  # or each child's first collection would copy every page
        if not (pid := os.fork()):
            _become_child(plan, pipes, confine)
        try:
            os.setpgid(pid, pid)
            for pipe in pipes:
                os.close(pipe)
            asked = control.recv(16)
        finally:
            _kill_group(pid)
            status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if asked:
            control.send(str(status).encode())


def _become_child(plan: Plan, pipes: list[int], confine: Callable[[], None] | None) -> NoReturn:
    for stream, pipe in enumerate(pipes):
        os.dup2(pipe, stream)  # this also closes the control socket
        os.close(pipe)
    gc.enable()
    live(plan, confine)


def _keep_only(streams: list[int]) -> None:
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
    os.closerange(len(streams), os.sysconf("SC_OPEN_MAX"))


def _kill_group(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
        os.killpg(pid, signal.SIGKILL)
