"""`grade batch SOURCE --out DIR`: a whole class."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import asdict

from grader.cli import options
from grader.course import Course
from grader.engine import Engine
from grader.errors import InputError
from grader.language import Text, localize, say
from grader.report.plain import clipped

if TYPE_CHECKING:
    from grader.classroom.batch import Grader, Outcome

LAYOUTS = ("plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope")
NOT_FINAL = ("grader_error", "ungraded", "unchecked")
MOST_LINES = 10  # of each list; the class report has the rest


@click.command()
@click.argument("source", type=Path)
@click.option("--out", type=Path, required=True, metavar="DIR", help="Where the results go.")
@click.option("--roster", type=Path, metavar="FILE", help="The class list, as CSV or XLSX.")
@click.option("--layout", type=click.Choice(LAYOUTS), help="Default: recognised from the names.")
@click.option("--cluster", metavar="ADDRESS", help="Grade on the workers of this Dask scheduler.")
@options.course_option
@options.assignment_option
@options.language_option
@options.json_option
@options.jobs_option
@options.no_sandbox_option
def command(
    source: Path,
    out: Path,
    roster: Path | None,
    layout: str | None,
    cluster: str | None,
    course_folder: Path | None,
    assignment: str | None,
    language: str,
    as_json: bool,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Grade a folder of submissions, or the bulk download of an LMS.

    Running again grades only what has changed. Exit status: 0 when every submission has its
    result, 2 unusable input, 3 a fault of the grader or course.
    """
    course = options.open_course(course_folder, [source])
    secrets = [out, source, *filter(None, [roster])]
    sandbox = not no_sandbox
    with (
        _cluster(course, cluster, sandbox, language)
        if cluster
        else Engine(course, jobs, sandbox, secrets) as engine,
        _progress(language) as progress,
    ):
        from grader.classroom.batch import Batch, run_batch  # while the first worker starts

        batch = Batch(course, source, out, language, assignment, roster, layout)
        outcome = run_batch(batch, engine, progress)
    if as_json:
        click.echo(json.dumps(_document(outcome, out, language)))
    else:
        for line in _summary(outcome, out):
            click.echo(clipped(localize(line, language), 400, 1))
    if any(standing.state in NOT_FINAL for standing in outcome.standings):
        click.get_current_context().exit(3)


@contextmanager
def _cluster(course: Course, address: str, sandbox: bool, language: str) -> Iterator["Grader"]:
    try:
        from grader.classroom.cluster import ClusterEngine
    except ImportError:
        message = say("--cluster needs Dask. Install Fairgrade with its `cluster` extra.")
        raise InputError(message) from None
    with ClusterEngine(course, address, sandbox) as engine:
        for refusal in engine.refusals:
            click.echo(clipped(localize(refusal, language)), err=True)
        yield engine


@contextmanager
def _progress(language: str) -> Iterator[Callable[[int, int], None]]:
    with ExitStack() as stack:
        bar = None

        def show(done: int, count: int) -> None:
            nonlocal bar
            bar = bar or stack.enter_context(
                click.progressbar(
                    length=count,
                    label=localize(say("Grading"), language),
                    show_pos=True,
                    file=sys.stderr,
                    hidden=not sys.stderr.isatty(),
                )
            )
            bar.update(done - bar.pos)

        yield show


def _summary(outcome: "Outcome", out: Path) -> Iterator[Text]:
    yield say(
        "Assignment: {name}. Layout: {layout}. Students: {students}. Graded now: {graded}.",
        name=outcome.register.assignment,
        layout=outcome.layout,
        students=len(outcome.standings),
        graded=outcome.graded,
    )
    moves = [(m.student, f"{m.before} -> {m.after}".replace("None", "?")) for m in outcome.moves]
    lists = [(concern.title, concern.cases) for concern in outcome.concerns]
    lists.append((say("Marks that moved in this run"), list(moves)))
    for title, cases in lists:
        if cases:
            yield say("{title}: {count}", title=title, count=len(cases))
        for subject, detail in cases[:MOST_LINES]:
            yield say("  {subject}  {detail}", subject=subject, detail=detail)
        if cases[MOST_LINES:]:
            yield "  ..."
    yield say("Marks: {path}", path=out / "grades.csv")
    yield say("Class report: {address}", address=(out / "index.html").absolute().as_uri())


def _document(outcome: "Outcome", out: Path, language: str) -> dict[str, object]:
    from grader.classroom.reports.sheet import grade_document

    return grade_document(outcome.register, outcome.standings) | {
        "layout": outcome.layout,
        "graded": outcome.graded,
        "moved": list(map(asdict, outcome.moves)),
        "attention": {
            concern.id: [
                {"subject": subject, "detail": localize(detail, language)}
                for subject, detail in concern.cases
            ]
            for concern in outcome.concerns
        },
        "report": str((out / "index.html").absolute()),
    }
