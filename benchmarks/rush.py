"""The deadline rush: a class hands in at once to a real server on loopback, which is then killed.

Run `python -m benchmarks.rush`. It fails if any work is lost, doubled or wrongly graded.
"""

import csv
import hashlib
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import click

from benchmarks import classes, timing
from benchmarks.classes import Student
from grader.client.connection import Connection
from grader.result import Status
from grader.server.store import Store

GRADE = [sys.executable, "-P", "-m", "grader"]
ENDLESS = "def entropy(labels):\n    while True:\n        pass"  # until the course's limits end it
IDLE = 20


class Server:
    def __init__(self, folder: Path, students: Sequence[Student]) -> None:
        self.folder, self.url = folder, "http://127.0.0.1:0"
        roster = "\n".join(["student", *(student.id for student in students)])
        (folder / "roster.csv").write_text(roster, encoding="utf-8")
        invited = timing.run([*GRADE, "invite", "roster.csv", "--out", "out"], folder)
        self.tokens = {row["student"]: row["token"] for row in csv.DictReader(invited.splitlines())}

    def start(self) -> None:
        command = [*GRADE, "serve", "--out", "out", "--port", self.url.rpartition(":")[2]]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
            )
        assert self.process.stdout
        if not (address := re.search(r"http://[\d.:]+", self.process.stdout.readline())):
            raise click.ClickException((self.folder / "log").read_text(encoding="utf-8"))
        self.url = address[0]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@dataclass(frozen=True)
class Wait:
    """Seconds from the moment when the student meant to hand in."""

    receipt: float
    result: float


def hand_in(server: Server, student: Student, at: float) -> Wait:
    time.sleep(max(0, at - time.monotonic()))
    connection = Connection(server.url, server.tokens[student.id])
    receipt = connection.hand_in({"basics.ipynb": student.notebook}, {}, "basics")
    acknowledged = time.monotonic()
    result, _ = connection.result(receipt)
    if {item.id: item.status is Status.PASSED for item in result.exercises} != student.right:
        raise click.ClickException(f"{student.id} was graded wrongly.")
    return Wait(acknowledged - at, time.monotonic() - at)


def rush(server: Server, students: Sequence[Student], seconds: float, kill: bool) -> list[Wait]:
    start = time.monotonic() + 0.5
    with ThreadPoolExecutor(len(students)) as pool:
        waits = [
            pool.submit(hand_in, server, student, start + seconds * number / len(students))
            for number, student in enumerate(students)
        ]
        try:
            if kill:
                time.sleep(max(0, start + seconds / 2 - time.monotonic()))
                server.kill()
                server.start()
            until = start + seconds + timing.TIMEOUT
            return [wait.result(until - time.monotonic()) for wait in waits]
        except BaseException:
            server.kill()  # so that those who still wait give up
            raise


def check_stored(out: Path, students: Sequence[Student]) -> None:
    with Store(out) as store:
        stored = [
            (one.student, *store.digests(one.id).values()) for one in store.attempts("basics")
        ]
    if sorted(stored) != sorted((s.id, hashlib.sha256(s.notebook).hexdigest()) for s in students):
        raise click.ClickException("The gradebook does not hold each upload exactly once.")


def with_endless_loop(student: Student) -> Student:
    cells = [c | {"source": ENDLESS} if c.get("id") == "exercise5" else c for c in student.cells]
    return replace(student, cells=cells, right=student.right | {"exercise5": False})


def figures(waits: Sequence[Wait]) -> list[str]:
    results = sorted(wait.result for wait in waits)
    receipts = sorted(wait.receipt for wait in waits)
    tail = (95 * len(waits) - 1) // 100
    seconds = (receipts[tail], statistics.median(results), results[tail], results[-1])
    within = sum(result <= 2 for result in results) / len(results)
    return [*(f"{figure:.2f} s" for figure in seconds), f"{within:.0%}"]


@click.command()
@click.option("--size", default=500, type=click.IntRange(2, 2000), show_default=True)
@click.option("--seconds", default=30.0, type=click.FloatRange(1, 600), show_default=True)
@click.option("--loops", default=3, type=click.IntRange(0, 20), show_default=True)
def main(size: int, seconds: float, loops: int) -> None:
    """Time an idle server, a rush with endless loops, and the same rush with a kill halfway."""
    os.environ["LANGUAGE"] = "en"
    generated = list(classes.generate(1 + IDLE + 2 * size))
    first, alone, crowd = generated[0], generated[1 : 1 + IDLE], generated[1 + IDLE :]
    looping = {size * (2 * n + 1) // (2 * loops) for n in range(min(loops, size // 2))}
    crowd = [with_endless_loop(s) if n % size in looping else s for n, s in enumerate(crowd)]
    timing.print_machine()
    header = ("Receipt, 95%", "Result, median", "95%", "Slowest", "Within 2 s")
    row = timing.table("Ordinary submissions", *header)
    with timing.scratch() as folder:
        server = Server(folder, generated)
        server.start()
        try:
            hand_in(server, first, time.monotonic())
            time.sleep(10)  # the server tries its suites as it starts
            row("Idle", *figures([hand_in(server, one, time.monotonic()) for one in alone]))
            title = f"{size} in {seconds:g} s, endless loops: {len(looping)}"
            for students, kill in ((crowd[:size], False), (crowd[size:], True)):
                waits = rush(server, students, seconds, kill)
                ordinary = [wait for n, wait in enumerate(waits) if n not in looping]
                row("The same, killed halfway" if kill else title, *figures(ordinary))
        finally:
            server.process.terminate()
            server.process.wait(60)
        check_stored(folder / "out", [first, *alone, *crowd])
    print("\nEvery upload was stored once and got its intended verdicts.")


if __name__ == "__main__":
    main()
