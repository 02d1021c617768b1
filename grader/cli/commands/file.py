"""`grade FILE...`: one student's work."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from msgspec import Struct

from grader.cli import options
from grader.course import Course
from grader.engine import Engine, Job
from grader.errors import InputError
from grader.extract.files import gather
from grader.language import Text, localize, say
from grader.report.plain import printable
from grader.report.saving import report_path, save_report
from grader.result import Result, Status

EXIT_STATUSES = {
    Status.PASSED: 0,
    Status.FAILED: 1,
    Status.MISSING: 1,
    Status.UNREADABLE: 2,
    Status.GRADER_ERROR: 3,
}


class Request(Struct, frozen=True):
    course: Course
    paths: Sequence[Path]
    items: tuple[str, ...] | None
    student: str | None
    language: str
    report: Path
    as_json: bool

    def job(self) -> Job:
        files, neighbours = gather(self.paths, [self.course.secret])
        return Job(files, self.items, self.student, neighbours)

    def tell(self, message: Text, *, err: bool = False) -> None:
        click.echo(printable(localize(message, self.language)), err=err or self.as_json)


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=Path)
@options.course_option
@options.assignment_option
@options.language_option
@click.option(
    "--html",
    type=Path,
    metavar="PATH",
    help="Where to write the report. Default: NAME.report.html beside the first file.",
)
@options.json_option
@options.jobs_option
@click.option("--watch", is_flag=True, help="Grade again after every save, until Ctrl-C.")
@click.option("--student", metavar="ID", help="Your id, which decides your variant of a quiz.")
@options.no_sandbox_option
def command(
    paths: tuple[Path, ...],
    course_folder: Path | None,
    assignment: str | None,
    language: str,
    html: Path | None,
    as_json: bool,
    jobs: int | None,  # one submission needs only one worker
    watch: bool,
    student: str | None,
    no_sandbox: bool,
) -> None:
    """Grade your .py or .ipynb files. `grade FILE...` does the same.

    Exit status: 0 full marks, 1 marks lost, 2 unusable input, 3 a fault of the grader or course.
    """
    course = options.open_course(course_folder, paths)
    items = None if assignment is None else course.assignment(assignment).items
    request = Request(course, paths, items, student, language, report_path(paths, html), as_json)
    sandbox = False if no_sandbox else None
    with Engine(course, jobs=1, sandbox=sandbox, once=not watch) as engine:
        job = request.job()
        result = _grade(engine, job, request)
        if watch:
            for saved in _saves(request, job):
                if not as_json:
                    click.clear()
                _grade(engine, saved, request)
    click.get_current_context().exit(EXIT_STATUSES[result.status])


def _grade(engine: Engine, job: Job, request: Request) -> Result:
    pending = engine.submit(job)
    # The worker takes longer to start than these take to load, so here they cost no time.
    from grader.report.html import load_templates, render_page
    from grader.report.summary import summary
    from grader.report.terminal import print_result

    language = request.language
    load_templates(language)
    result = pending.result()
    if not request.as_json:
        print_result(result, language)
    elif result.unreadable:
        request.tell(result.unreadable)
    page = render_page(result, language, course_title=request.course.title, student=request.student)
    saved = _save(page, request)
    if request.as_json:
        click.echo(json.dumps(summary(result, language) | {"report": saved and str(saved)}))
    elif saved and not result.unreadable:
        request.tell(say("Report: {address}", address=saved.as_uri()))
    return result


def _save(page: str, request: Request) -> Path | None:
    try:
        saved = save_report(page, request.report)
    except OSError as error:
        request.tell(say("The report could not be saved: {reason}", reason=error), err=True)
        return None
    if saved != request.report:
        message = say(
            "Cannot write {path}, so the report is in {spare}.", path=request.report, spare=saved
        )
        request.tell(message, err=True)
    return saved.absolute()


def _saves(request: Request, graded: Job | None) -> Iterator[Job]:
    """The work, each time that it differs from what was last graded."""
    import watchfiles

    waiting = say("Waiting for you to save. Press Ctrl-C to stop.")
    # Editors save by renaming a new file over the old one, which only its folder sees.
    folders = {path if path.is_dir() else path.parent for path in map(Path.resolve, request.paths)}
    events = watchfiles.watch(
        *folders,
        watch_filter=lambda _, name: not name.endswith(".html"),
        recursive=any(path.is_dir() for path in request.paths),
        rust_timeout=200,
        yield_on_timeout=True,
    )
    request.tell(waiting)
    for turn, changes in enumerate(events):
        if turn and not changes:  # the first turn catches a save made before watching began
            continue
        try:
            job = request.job()
        except InputError as error:
            if graded:
                request.tell(error.message, err=True)
            graded = None
            continue
        if job != graded:
            yield (graded := job)
            request.tell(waiting)
