"""`grade start ID`: the files to begin with, copied into the working folder."""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.lookup import find_exercise
from grader.course import Course
from grader.errors import InputError
from grader.language import localize, say
from grader.report.plain import printable


@click.command()
@click.argument("name", metavar="ID")
@options.course_option
@options.language_option
def command(name: str, course_folder: Path | None, language: str) -> None:
    """Copy an exercise's stub and prompt, or an assignment's notebook, here. Never over a file."""
    course = options.open_course(course_folder)
    is_assignment = name in course.assignments and name not in course.exercises
    files = (_assignment_files if is_assignment else _exercise_files)(course, name, language)
    (work, content), *others = files.items()
    if not _create(Path(work), content):
        raise InputError(
            say(
                "{path} already exists, and was left as it is. "
                "To begin again, rename it or go to another folder.",
                path=work,
            )
        )
    lines = [say("Created {path}", path=work)]
    for path, content in others:
        if _create(Path(path), content):
            lines.append(say("Created {path}", path=path))
        else:
            lines.append(say("Kept your {path}", path=path))
    lines.append(say("Write your answer in {path}, then run: grade {path}", path=work))
    click.echo("\n".join(printable(localize(line, language)) for line in lines))


def _exercise_files(course: Course, name: str, language: str) -> dict[str, bytes]:
    from grader.report.html import render_prompt

    exercise = find_exercise(course, name)
    files = {exercise.stub.name: exercise.stub.read_bytes()}
    if exercise.prompt:
        files[f"{exercise.id}.prompt.html"] = render_prompt(exercise, language).encode()
    return files | exercise.data_files()


def _assignment_files(course: Course, name: str, language: str) -> dict[str, bytes]:
    from grader.authoring.notebooks import assignment_notebook

    files = {f"{name}.ipynb": assignment_notebook(course, name, language)}
    for exercise in course.assignments[name].exercises:
        files |= course.exercises[exercise].data_files()
    return files


def _create(path: Path, content: bytes) -> bool:
    """Write a new file. False if anything has that name, even a link to nowhere."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    except OSError as error:
        raise InputError(
            say(
                "Cannot write {path}: {reason}. Go to a folder that you can write in.",
                path=path,
                reason=error.strerror,
            )
        ) from None
    return True
