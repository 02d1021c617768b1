"""`grade list`: what the course holds, and what one exercise asks."""

import json
from pathlib import Path
from typing import Any

import click

from grader.cli import options
from grader.cli.lookup import find_exercise
from grader.course import Course, Exercise
from grader.language import localize, say
from grader.points import rounded
from grader.report.terminal import printable, readable

Entry = dict[str, Any]


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@options.course_option
@options.assignment_option
@options.language_option
@options.json_option
def command(
    name: str | None,
    course_folder: Path | None,
    assignment: str | None,
    language: str,
    as_json: bool,
) -> None:
    """Show the course's exercises and quizzes, or the prompt of exercise ID."""
    course = options.open_course(course_folder)
    if name in course.assignments and name not in course.exercises:
        name, assignment = None, name
    if name is not None:
        _print_prompt(find_exercise(course, name), language, as_json)
        return
    contents = _contents(course, assignment, language)
    if as_json:
        click.echo(json.dumps(contents))
    else:
        _print_contents(contents, language)


def _print_prompt(exercise: Exercise, language: str, as_json: bool) -> None:
    prompt = localize(exercise.prompt, language)
    if as_json:
        click.echo(json.dumps(_exercise(exercise, language) | {"prompt": prompt}))
        return
    click.secho(printable(f"{exercise.id}  {localize(exercise.title, language)}"), bold=True)
    click.echo(f"\n{readable(prompt).strip()}\n")
    click.echo(localize(say("To begin, run: grade start {id}", id=exercise.id), language))
    if exercise.hints:
        click.echo(localize(say("For a hint, run: grade hint {id}", id=exercise.id), language))


def _contents(course: Course, only: str | None, language: str) -> Entry:
    chosen = course.assignments if only is None else {only: course.assignment(only)}
    source = course if only is None else chosen[only]
    return {
        "title": localize(course.title, language),
        "exercises": [_exercise(course.exercises[name], language) for name in source.exercises],
        "quizzes": [_quiz(course, name, language) for name in source.quizzes],
        "assignments": [
            {"id": name, "title": localize(one.title, language), "items": list(one.items)}
            for name, one in chosen.items()
        ],
    }


def _exercise(exercise: Exercise, language: str) -> Entry:
    return {
        "id": exercise.id,
        "title": localize(exercise.title, language),
        "points": rounded(exercise.points),
        "names": list(exercise.names),
    }


def _quiz(course: Course, name: str, language: str) -> Entry:
    from grader.quiz import load_quiz

    quiz = load_quiz(course, name)
    return {
        "id": name,
        "title": localize(quiz.title, language),
        "points": rounded(quiz.points),
        "questions": len(quiz.questions),
    }


def _print_contents(contents: Entry, language: str) -> None:
    entries = {entry["id"]: entry for entry in contents["exercises"] + contents["quizzes"]}
    groups = [(f"{one['id']}  {one['title']}", one["items"]) for one in contents["assignments"]]
    assigned = {name for _, names in groups for name in names}
    if loose := [name for name in entries if name not in assigned]:
        groups.append((localize(say("In no assignment"), language), loose))
    width = max(map(len, entries), default=0)
    click.secho(printable(contents["title"]), bold=True)
    for heading, names in groups:
        click.secho(f"\n{printable(heading).strip()}", bold=True)
        for entry in map(entries.__getitem__, names):
            size = say("points: {points}", points=entry["points"])
            if "questions" in entry:
                size = say("quiz, questions: {count}, {size}", count=entry["questions"], size=size)
            row = printable(f"  {entry['id']:{width}}  {entry['title']}")
            click.echo(f"{row}  {click.style(f'({localize(size, language)})', dim=True)}")
    advice = say("Read an exercise with `grade list ID`, and begin it with `grade start ID`.")
    click.echo(f"\n{localize(advice, language)}")
