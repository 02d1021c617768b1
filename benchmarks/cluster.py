"""What one submission costs a cluster's coordinator and scheduler, which bounds its throughput."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, Popen

import click
import psutil
from distributed import Client

from benchmarks.classes import generate, write_class
from benchmarks.timing import print_machine, scratch, table
from grader.classroom.batch import Batch, run_batch
from grader.classroom.cluster import ClusterEngine
from grader.course import load_course
from grader.paths import BUNDLE

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@click.command()
@click.option("--size", default=300, help="Students in the class.")
def main(size: int) -> None:
    print_machine()
    course = load_course(BUNDLE)
    with scratch() as folder, _cluster(folder) as (address, scheduler):
        write_class(folder / "class", generate(size))
        processes = {"Coordinator": psutil.Process(), "Scheduler": scheduler}
        with ClusterEngine(course, address) as engine:
            before = {name: sum(each.cpu_times()[:2]) for name, each in processes.items()}
            start = time.perf_counter()
            run_batch(Batch(course, folder / "class", folder / "out"), engine)
            wall = time.perf_counter() - start
        row = table("Process", "CPU per submission", "Submissions a second, at most")
        for name, process in processes.items():
            cost = (sum(process.cpu_times()[:2]) - before[name]) / size
            row(name, f"{cost * 1000:.1f} ms", f"{1 / cost:.0f}")
        stored = sum(path.stat().st_size for path in (folder / "out").rglob("*")) / size
    print(
        f"\n{size} students: {wall / size * 1000:.0f} ms and {stored / 1000:.0f} kB of disk each."
    )


@contextmanager
def _cluster(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    contact = folder / "scheduler.json"

    def start(module: str, *more: str) -> Popen[bytes]:
        command = [sys.executable, "-m", f"distributed.cli.{module}", *LOOPBACK, *more]
        return Popen([*command, "--scheduler-file", str(contact)], cwd=folder, stderr=DEVNULL)

    with start("dask_scheduler", "--port", "0") as scheduler, start("dask_worker") as worker:
        try:
            with Client(scheduler_file=str(contact)) as client:
                client.wait_for_workers(1, timeout=60)
            yield json.loads(contact.read_bytes())["address"], psutil.Process(scheduler.pid)
        finally:
            worker.terminate()
            worker.wait()
            scheduler.terminate()


if __name__ == "__main__":
    main()
