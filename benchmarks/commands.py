"""Time each command on small and large inputs, from an installed wheel."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.classes import EXERCISES, Student, check_marks, generate, write_class
from benchmarks.downloads import SYSTEMS, write_download
from benchmarks.environments import ROOT, install_fairgrade
from benchmarks.timing import Timing, median, now, print_machine, run, scratch, table
from grader.course import load_course
from grader.engine import Engine, Job

OUT = "out"  # removed before every run, so that no run reuses another's results
BATCH = f"--assignment basics --out {OUT}"
ANSWERS = (
    "C|A|D|B D|560|3.25|(b*x + c - y)*x|false|A B C D|A1 B2 C3|false|D|"  # as drawn for s00001
)


@dataclass(frozen=True)
class Case:
    title: str
    arguments: str  # of `grade`
    status: int = 0
    once: bool = False  # too slow to repeat, or not repeatable
    typed: str = ""
    shows: str = ""  # in its output
    verdicts: dict[str, dict[str, bool]] | None = None  # that a batch must give


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--only", default="", metavar="PATTERN", help="Time the rows that match.")
@click.option("--size", type=click.IntRange(1), default=60, help="Students in a class.")
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs behind each median.")
def main(only: str, size: int, repeats: int) -> None:
    print_machine()
    grade = install_fairgrade() / "grade"
    with scratch() as folder:
        run([grade, "release", "--out", "release", "--lang", "en"], folder)
        groups = {
            "One file": single_files(folder),
            "A class": classes(folder, size),
            "A gradebook of 10 students": gradebook(grade, folder),
            "A course of 200 exercises": large_course(folder),
            "Other commands": other_commands(folder),
        }
        for heading, cases in groups.items():
            if chosen := [case for case in cases if re.search(only, f"{heading} {case.title}")]:
                row = table(heading, "Wall", "CPU")
                for case in chosen:
                    row(case.title, *figures(case, grade, folder, repeats))
    if re.search(only, "A warm engine"):
        time_warm_checks()


def figures(case: Case, grade: Path, folder: Path, repeats: int) -> list[str]:
    runs = range(1 if case.once else repeats)
    try:
        return median(time_case(case, grade, folder) for _ in runs).cells()
    except click.ClickException as failure:  # the other rows are still worth having
        failure.show()
        return ["failed", "failed"]


def time_case(case: Case, grade: Path, folder: Path) -> Timing:
    shutil.rmtree(folder / OUT, ignore_errors=True)
    (folder / OUT).mkdir()
    for stub in (*folder.glob("exercise?.py"), *folder.glob("*.ipynb")):
        stub.unlink()  # `grade start` never writes over a file
    start = now()
    output = run([grade, *case.arguments.split()], folder, [case.status], case.typed)
    took = now() - start
    if case.shows not in output:
        raise click.ClickException(f"{case.title} did not print `{case.shows}`:\n{output[-3000:]}")
    if case.verdicts:
        check_marks(folder / OUT / "grades.csv", case.verdicts)
    return took


def single_files(folder: Path) -> Iterator[Case]:
    for number, (title, suffix, content, status) in enumerate(inputs.files(folder / "release")):
        path = folder / f"file{number}" / f"work{suffix}"  # alone, as neighbours are read too
        path.parent.mkdir()
        path.write_bytes(content)
        yield Case(title, path.relative_to(folder).as_posix(), status)


def classes(folder: Path, size: int) -> Iterator[Case]:
    kinds: dict[str, Iterator[Student]] = {
        "10 students": generate(10),
        f"{size} students": generate(size),
        f"{size} students, 5% all right": generate(size, right_share=0.05),
        f"{size} students, using pandas": generate(size, libraries=["pandas"]),
        f"{size} students, using scikit-learn": generate(size, libraries=["sklearn"]),
        f"{size} students, 2 MB each": generate(size, output_kb=2000),
    }
    for number, (title, students) in enumerate(kinds.items()):
        verdicts = write_class(folder / f"class{number}", students)
        yield Case(title, f"batch class{number} {BATCH}", once=number > 0, verdicts=verdicts)
    verdicts = {student.id: student.right for student in generate(size)}
    for system in SYSTEMS:
        download, roster = write_download(folder, system, generate(size))
        batch = f"batch {download.name} --roster {roster.name} {BATCH}"
        yield Case(f"{size} students, in a {system} zip", batch, once=True, verdicts=verdicts)


def gradebook(grade: Path, folder: Path) -> Iterator[Case]:
    batch = "batch class0 --assignment basics --out graded"
    run([grade, *batch.split()], folder)
    yield Case("`grade batch` again, with nothing changed", batch)
    yield Case("`grade mark`", "mark s00001 5 --on exercise1 --out graded")
    yield Case("`grade comment`", "comment s00001 Good --out graded")
    yield Case("`grade extend`", "extend s00001 2030-01-31T23:59 --out graded")
    yield Case("`grade received`", "received s00001 2030-01-30T12:00 --out graded")
    yield Case("`grade drop`", "drop s00002 --out graded", once=True)
    yield Case("`grade history`", "history --out graded")
    for kind in ("csv", "xlsx"):
        yield Case(f"`grade export {kind}`", f"export {kind} graded --out {OUT}")


def large_course(folder: Path) -> Iterator[Case]:
    inputs.write_course(folder / "large", exercises=200)
    yield Case("`grade list`", "list --course large")
    yield Case("`grade FILE`", "file0/work.py --course large")
    yield Case("`grade batch`, 10 students", f"batch class0 {BATCH} --course large")
    yield Case("`grade release`", f"release --out {OUT} --course large", once=True)
    yield Case("`grade new`", "new extra --course large", once=True)


def other_commands(folder: Path) -> Iterator[Case]:
    for arguments in (
        "--help",
        "list",
        "start exercise3",
        "start foundations",
        "hint exercise3",
        "doctor",
        f"init {OUT}",
    ):
        yield Case(f"`grade {arguments}`", arguments)
    quiz = f"quiz regression_quiz --student s00001 --out {OUT}/answers.py"
    yield Case("`grade quiz`, 12 answers", quiz, typed=ANSWERS.replace("|", "\n"), shows="12/12")
    for kind in ("qti", "gift", "moodle-xml"):
        yield Case(f"`grade export {kind}`", f"export {kind} --out {OUT}")
    yield Case("`grade export gradescope`", f"export gradescope {BATCH}", once=True)
    for arguments in ("verify exercise3", "verify", f"release --out {OUT}"):
        yield Case(f"`grade {arguments}`", arguments, once=True)


def time_warm_checks() -> None:
    """What a notebook's Check button and the server wait for."""
    row = table("A warm engine", "Wall", "CPU")
    with Engine(load_course(ROOT)) as engine:
        for title, share, items in (
            ("One exercise, right", 1, EXERCISES[2:3]),
            ("Five exercises, right", 1, EXERCISES),
            ("Five exercises, some wrong", 0, EXERCISES),
        ):
            jobs = [
                Job({"a.ipynb": each.notebook}, items) for each in generate(21, right_share=share)
            ]
            engine.grade(jobs.pop())
            start = now()
            for job in jobs:
                engine.grade(job)
            row(title, *((now() - start) / len(jobs)).cells())


if __name__ == "__main__":
    main()
