"""Where the time goes: each kind of process in a warm engine, and the floor under a cold start."""

import sys

import click
import psutil

from benchmarks.classes import EXERCISES, generate
from benchmarks.timing import median, print_machine, scratch, table, timed
from grader.course import load_course
from grader.engine import Engine, Job
from grader.paths import BUNDLE


@click.command()
@click.option("--size", default=100, help="Students in the class.")
def main(size: int) -> None:
    print_machine()
    jobs = [Job({"work.ipynb": student.notebook}, EXERCISES) for student in generate(size + 20)]
    row = table("CPU per submission", "Workers", "In Python and libraries", "In the kernel")
    for workers in (1, 2):
        with Engine(load_course(BUNDLE), workers) as engine:
            _grade(engine, jobs[size:])
            before = _times()
            _grade(engine, jobs[:size])
            for part, after in _times().items():
                spent = (new - old for new, old in zip(after, before[part], strict=True))
                row(part, str(workers), *(f"{each / size * 1000:.0f} ms" for each in spent))
    row = table("From cold", "Wall", "CPU")
    with scratch() as folder:
        (folder / "work.ipynb").write_bytes(next(generate(1, right_share=1)).notebook)
        for name, arguments in {
            "Python, importing only numpy and pytest": ("-c", "import numpy.random, pytest"),
            "`grade FILE`": ("-m", "grader", "work.ipynb"),
        }.items():
            runs = [timed((sys.executable, *arguments), cwd=folder) for _ in range(7)]
            row(name, *median(runs).cells())


def _grade(engine: Engine, jobs: list[Job]) -> None:
    for pending in [engine.submit(job) for job in jobs]:
        pending.result()


def _times() -> dict[str, tuple[float, float]]:
    workers = psutil.Process().children()
    servers = [server for worker in workers for server in worker.children()]

    def total(processes: list[psutil.Process], start: int) -> tuple[float, float]:
        times = [process.cpu_times() for process in processes]
        return sum(each[start] for each in times), sum(each[start + 1] for each in times)

    return {
        "Judges": total(workers, 2),
        "Student children": total(servers, 2),
        "Forking them": total(workers + servers, 0),
    }


if __name__ == "__main__":
    main()
