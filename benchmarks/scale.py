"""How a batch, its rerun, the class report and the exports grow with the size of the class."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import psutil

from benchmarks import timing
from benchmarks.classes import check_marks, generate, write_class
from benchmarks.downloads import write_worksheet
from benchmarks.timing import print_machine, scratch, table, timed

GRADE = (sys.executable, "-P", "-m", "grader")
BATCH = (*GRADE, "batch", "class", "--out", "out", "--roster", "worksheet.csv")
EXPORTS = {
    **dict.fromkeys(("csv", "xlsx", "json", "canvas", "blackboard", "brightspace"), ()),
    **dict.fromkeys(("moodle", "moodle-feedback"), ("--fill", "worksheet.csv")),
}


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(1))
def main(sizes: tuple[int, ...]) -> None:
    """Grade a class of each of these SIZES. Default: 1000, 5000 and 10000."""
    print_machine()
    row = table("Step", "Students", "Wall", "CPU", "Peak memory")
    for size in sizes or (1000, 5000, 10_000):
        timing.TIMEOUT = 300 + size // 5
        with scratch() as folder:
            verdicts = write_class(folder / "class", generate(size))
            write_worksheet(folder / "worksheet.csv", list(verdicts))
            steps = {
                "batch": BATCH,
                "unchanged rerun": BATCH,
                "a comment, with the class report": (
                    *GRADE,
                    "comment",
                    "s00001",
                    "Good",
                    "--out",
                    "out",
                ),
                **{
                    f"export {name}": (*GRADE, "export", name, "out", *more)
                    for name, more in EXPORTS.items()
                },
            }
            for name, command in steps.items():
                with _peak_memory() as peak:
                    took = timed(command, cwd=folder)
                row(
                    name,
                    f"{size:,}",
                    f"{took.wall:.1f} s",
                    f"{took.cpu:.1f} s",
                    f"{max(peak) >> 20} MB" if any(peak) else "–",  # over before the first sample
                )
            check_marks(folder / "out" / "grades.csv", verdicts)


@contextmanager
def _peak_memory() -> Iterator[list[int]]:
    """Samples of all our child processes together. On Linux, shared pages count once."""
    samples, done = [0], threading.Event()

    def size(process: psutil.Process) -> int:
        with suppress(psutil.NoSuchProcess):
            with suppress(psutil.AccessDenied, AttributeError):
                return int(process.memory_full_info().pss)
            return int(process.memory_info().rss)
        return 0

    def watch() -> None:
        while not done.wait(0.25 if len(samples) < 40 else 1):
            samples.append(sum(map(size, psutil.Process().children(recursive=True))))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


if __name__ == "__main__":
    main()
