"""Measuring commands, and printing the figures as Markdown."""

import os
import platform
import statistics
import tempfile
import time
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from threading import Timer

import click
import psutil

Command = Sequence[str | Path]

CORES = os.cpu_count() or 1
TIMEOUT = 300


@dataclass(frozen=True, order=True)
class Timing:
    wall: float
    cpu: float

    def __sub__(self, other: "Timing") -> "Timing":
        return Timing(self.wall - other.wall, self.cpu - other.cpu)

    def __truediv__(self, count: int) -> "Timing":
        return Timing(self.wall / count, self.cpu / count)

    def cells(self) -> list[str]:
        return [f"{seconds * 1000:,.0f} ms" for seconds in (self.wall, self.cpu)]


def now() -> Timing:
    """CPU time is the whole machine's, since rusage misses workers that nobody waits for."""
    cpu = psutil.cpu_times()
    return Timing(time.perf_counter(), cpu.user + cpu.system + getattr(cpu, "nice", 0))


def timed(*commands: Command, cwd: Path, statuses: Container[int] = (0,)) -> Timing:
    """Run the commands side by side."""
    start = now()
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(lambda command: run(command, cwd, statuses), commands))
    return now() - start


def run(command: Command, cwd: Path, statuses: Container[int] = (0,), typed: str = "") -> str:
    """Return the command's output. A failure or a timeout must never pass for a figure."""
    env = {**os.environ, "LANGUAGE": "en"}
    if isinstance(command[0], Path):  # activate its environment: nbgrader looks for alembic there
        env["PATH"] = f"{command[0].parent}{os.pathsep}{env['PATH']}"
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        with Popen(command, cwd=cwd, env=env, stdin=PIPE, stdout=log, stderr=STDOUT) as process:
            timer = Timer(TIMEOUT, _kill_tree, [process.pid])  # wait(timeout) polls coarsely
            timer.daemon = True
            timer.start()
            process.communicate(typed.encode())
            timer.cancel()
        log.seek(0)
        output = log.read()
    if (status := process.returncode) not in statuses:
        words = " ".join(map(str, command))
        raise click.ClickException(f"`{words}` ended with status {status}:\n{output[-3000:]}")
    return output


def median(timings: Iterable[Timing]) -> Timing:
    walls, cpus = zip(*((timing.wall, timing.cpu) for timing in timings), strict=True)
    return Timing(statistics.median(walls), statistics.median(cpus))


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder outside the checkout, where `grade` finds no course but its bundled one."""
    with tempfile.TemporaryDirectory(prefix="fairgrade-benchmark-") as folder:
        yield Path(folder)


def print_machine() -> None:
    load = psutil.cpu_percent(interval=1)
    memory = psutil.virtual_memory().total / 2**30
    print(
        f"{platform.system()} {platform.machine()}, {CORES} cores, {memory:.0f} GB, "
        f"Python {platform.python_version()}; {load:.0f}% busy beforehand."
    )


def table(*header: str) -> Callable[..., None]:
    """Print a table's head, and return a function that prints a row."""

    def row(*cells: object) -> None:
        print("|", " | ".join(map(str, cells)), "|", flush=True)

    print()
    row(*header)
    row("---", *["--:"] * len(header[1:]))
    return row


def _kill_tree(pid: int) -> None:
    click.echo(f"Stopping a command that has run for {TIMEOUT} s.", err=True)
    root = psutil.Process(pid)
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
