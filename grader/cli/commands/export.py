"""`grade export FORMAT`: marks, a quiz bank or a Gradescope bundle."""

from pathlib import Path

import click

from grader.classroom.exports.grades import export_grades
from grader.classroom.marks.gradebook import FILE_NAME
from grader.classroom.reports.outputs import save
from grader.cli import gradebooks, options
from grader.course import Course
from grader.errors import InputError
from grader.language import Text, say

MARKS = ("csv", "xlsx", "json", "canvas", "moodle", "moodle-feedback", "blackboard", "brightspace")
QUIZZES = {"moodle-xml": ".xml", "gift": ".gift.txt", "qti": ".zip"}  # Moodle wants .txt


@click.command()
@click.argument("format", metavar="FORMAT", type=click.Choice([*MARKS, *QUIZZES, "gradescope"]))
@click.argument("subject", metavar="[DIR|QUIZ]", required=False)
@click.option("--out", type=Path, metavar="PATH", help="The file to write, or a folder for it.")
@click.option("--fill", type=Path, metavar="FILE", help="The LMS's own export, to fill in.")
@click.option("--column", metavar="TITLE", help="The LMS's column for the marks.")
@click.option("--scale/--no-scale", default=None, help="Convert marks to that column's maximum.")
@options.course_option
@options.assignment_option
@options.language_option
@options.no_sandbox_option
def command(
    format: str,
    subject: str | None,
    out: Path | None,
    fill: Path | None,
    column: str | None,
    scale: bool | None,
    course_folder: Path | None,
    assignment: str | None,
    language: str,
    no_sandbox: bool,
) -> None:
    """Export marks, quizzes or an autograder.

    \b
    Marks from the gradebook in DIR:
      csv, xlsx, json, canvas, moodle, moodle-feedback, blackboard, brightspace
    A QUIZ, or all of them, as a question bank:
      moodle-xml, gift, qti
    An autograder for an assignment:
      gradescope
    """
    if format in MARKS:
        folder = Path(subject) if subject else out if out and (out / FILE_NAME).exists() else Path()
        with gradebooks.open_register(folder, course_folder, assignment) as register:
            export = export_grades(register, format, language, fill, column, scale)
        path = _place(out or folder, export.name)
        if path.exists() and any(map(path.samefile, (folder / FILE_NAME, fill or folder))):
            raise InputError(say("That would overwrite {path}. Choose another --out.", path=path))
        save(path, export.content)
        notes = [*export.notes, say("Wrote {path}", path=path)]
    elif format in QUIZZES:
        course = options.open_course(course_folder)
        quizzes = course.assignment(assignment).quizzes if assignment else course.quizzes
        notes = _quizzes(course, (subject,) if subject else quizzes, format, out, language)
    else:
        course = options.open_course(course_folder)
        notes = _gradescope(course, subject or assignment, out, language, not no_sandbox)
    for note in notes:
        gradebooks.tell(note, language)


def _place(out: Path, name: str) -> Path:
    path = out / name if out.is_dir() or not out.suffix else out
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _quizzes(
    course: Course, ids: tuple[str, ...], format: str, out: Path | None, language: str
) -> list[Text]:
    from grader.quiz.export import export_quiz

    paths = {id: _place(out or Path(), id + QUIZZES[format]) for id in ids if id in course.quizzes}
    if not ids or len(set(paths.values())) < len(ids):
        names = ", ".join(course.quizzes) or "-"
        raise InputError(say("Name the quiz to export. The course has: {names}.", names=names))
    notes = []
    for id, path in paths.items():
        notes += [*export_quiz(course, id, format, path, language), say("Wrote {path}", path=path)]
    return notes


def _gradescope(
    course: Course, assignment: str | None, out: Path | None, language: str, sandbox: bool
) -> list[Text]:
    from grader.classroom.exports.gradescope import bundle

    names = [assignment] if assignment else list(course.assignments)
    if names[1:]:
        raise InputError(say("Add --assignment with one of: {names}.", names=", ".join(names)))
    path = _place(out or Path(), f"{names[0]}-autograder.zip")
    save(path, bundle(course, names[0], language, sandbox))
    return [say("Wrote {path}", path=path), say("It holds the solutions. Keep it from students.")]
