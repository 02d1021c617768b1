"""How long a batch takes to read a large LMS download, before it starts to grade."""

from collections.abc import Sequence
from contextlib import suppress

import click

from benchmarks.classes import Student, generate
from benchmarks.downloads import SYSTEMS, write_download
from benchmarks.environments import ROOT
from benchmarks.timing import Timing, now, print_machine, scratch, table
from grader.classroom.batch import Batch, run_batch
from grader.classroom.marks.gradebook import Gradebook
from grader.course import load_course
from grader.engine import Engine


class Begun(Exception):
    """Grading has begun, so the intake is over."""


def stop(_graded: int, _queued: int) -> None:
    raise Begun


def take_in(batch: Batch, students: Sequence[Student]) -> Timing:
    with Engine(batch.course) as engine:
        start = now()
        with suppress(Begun):
            run_batch(batch, engine, stop)
        took = now() - start
    with Gradebook(batch.out) as book:
        stored = [(one.student, *book.files(one.id).values()) for one in book.attempts("basics")]
    if stored != [(student.id, student.notebook) for student in students]:
        raise click.ClickException("The gradebook does not hold each student's own work once.")
    return took


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(1, 99_999))
def main(sizes: tuple[int, ...]) -> None:
    """Take in a zip and a roster of each of these SIZES. Default: 1000 and 10000."""
    print_machine()
    row = table("Until grading starts", "Students", "Wall", "CPU")
    for size in sizes or (1000, 10_000):
        students = list(generate(size))
        for system in SYSTEMS:
            with scratch() as folder:
                download, roster = write_download(folder, system, students)
                batch = Batch(load_course(ROOT), download, folder / "out", roster=roster)
                for title in (f"A {system} zip", f"The same {system} zip again"):
                    row(title, f"{size:,}", *take_in(batch, students).cells())


if __name__ == "__main__":
    main()
