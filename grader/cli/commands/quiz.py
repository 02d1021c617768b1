"""`grade quiz ID`"""

import io
import sys
from pathlib import Path

import click

from grader.cli.options import course_option, language_option, open_course
from grader.errors import InputError
from grader.language import localize, say


@click.command()
@click.argument("quiz_id", metavar="ID")
@click.option("--student", metavar="ID", help="Your id, which decides your variant of the quiz.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The .py file for your answers. Default: named after the quiz, in this folder.",
)
@course_option
@language_option
def command(
    quiz_id: str, student: str | None, out: Path | None, course_folder: Path | None, language: str
) -> None:
    """Take quiz ID, saving each answer to a file to hand in."""
    from grader.quiz import load_quiz
    from grader.quiz.paper import Paper
    from grader.quiz.sheet import Sheet
    from grader.quiz.terminal import Sitting

    course = open_course(course_folder)
    quiz = load_quiz(course, quiz_id)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a terminal can erase half a character
    if student is None:
        try:
            student = input(localize(say("Your student id: "), language))
        except EOFError:
            student = ""
    paper = Paper(course, quiz_id, student)
    if quiz.graded and not paper.student:
        raise InputError(say("A graded quiz needs your id. Give it with `--student ID`."))
    Sitting(paper, Sheet(quiz_id, paper.student, out), language).run()
