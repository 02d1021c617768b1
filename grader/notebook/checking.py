"""Checking work inline: the notebook's code goes to the same engine as the official grade."""

import io
import json
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout

import msgspec
from msgspec.structs import replace

from grader.authoring.release import answer_path
from grader.course import Exercise
from grader.course.settings import read_text
from grader.engine import Depth, Job
from grader.errors import InputError
from grader.extract.files import neighbours_of
from grader.extract.model import SAVED_ANSWER
from grader.language import Text, say
from grader.notebook.draft import Cells, code_cell, source_of, without_results
from grader.notebook.panel import Fields, Panel, Record, Reply, render, widget_class
from grader.notebook.session import session
from grader.report.terminal import print_result, readable
from grader.result import ExerciseResult, Result, Status


def check(name: str | None) -> None:
    course = session().course
    known = {key: assignment.items for key, assignment in course.assignments.items()}
    known |= {item: (item,) for item in (*course.exercises, *course.quizzes)}
    if name is not None and name not in known:
        raise _unknown(name, list(known))
    if name in session().to_insert:
        insert_answer(str(name))
    Check(known.get(name or ""), course.exercises.get(name or "")).show()


def warm_up() -> None:
    """Grade this notebook's stubs in the background, so that no check waits for an import."""
    engine, sources = session().engine, "".join(map(source_of, session().draft.saved()))
    for name, exercise in session().course.exercises.items():
        if f'"{name}"' in sources:
            files = {exercise.stub.name: exercise.stub.read_bytes()}
            engine.submit(Job(files, (name,), depth=Depth.VERDICT))
    widget_class()


def hint(name: str) -> None:
    exercise = _exercise(name)
    session().hints_shown[name] += 1
    shown = exercise.hints[: session().hints_shown[name]]
    for number, text in enumerate(shown, 1):
        heading = say("Hint {number} of {count}", number=number, count=len(exercise.hints))
        print(f"{session().words(heading)}\n{readable(session().words(text))}")
    if not shown:
        raise InputError(say("`{id}` has no hints.", id=name))


def insert_answer(name: str) -> None:
    code = _answer(_exercise(name))
    if code is None:
        raise InputError(say("The answer to `{id}` has not been given out.", id=name))
    session().to_insert.discard(name)
    remark = say("One right answer. Delete this cell to have your own code checked again.")
    if session().in_kernel:
        session().shell.set_next_input(f"# {session().words(remark)}\n{code}", replace=False)
    else:
        print(code)


def _exercise(name: str) -> Exercise:
    if name not in session().course.exercises:
        raise _unknown(name, list(session().course.exercises))
    return session().course.exercises[name]


def _unknown(name: str, known: list[str]) -> InputError:
    return InputError(
        say(
            "The course in {root} has no `{name}`. Choose one of: {names}; or name your course's "
            'folder, as in `setup(course="DIR")`.',
            root=session().course.root,
            name=name,
            names=", ".join(known),
        )
    )


def _answer(exercise: Exercise) -> str | None:
    path = session().course.root / answer_path(exercise.id)
    if session().practice and not path.is_file():
        path = exercise.reference
    return read_text(path).strip() if path.is_file() else None


class Check(Panel):
    def __init__(self, items: tuple[str, ...] | None, exercise: Exercise | None) -> None:
        self.items, self.exercise = items, exercise
        self.answer = exercise and _answer(exercise)
        self._grade()

    def form(self) -> str:
        return render("check", self.exercise, self.answer)

    def output(self) -> str:
        name = self.exercise.id if self.exercise else ""
        hints = self.exercise.hints if self.exercise else ()
        waiting = self.answer if name in session().to_insert else None
        shown = session().hints_shown[name]
        return render("check_output", self.result, self.warnings, hints, shown, waiting)

    def record(self) -> Record:
        with redirect_stdout(io.StringIO()) as text, redirect_stderr(text):
            print_result(self.result, session().language)
        words = "\n".join([text.getvalue().rstrip(), *self.warnings])
        return Record(words, render("preformatted", words))

    def act(self, action: str, fields: Fields) -> Reply:
        if self.exercise and action == "hint":
            session().hints_shown[self.exercise.id] += 1
        elif self.exercise and action == "insert":
            session().to_insert.add(self.exercise.id)
            return Reply(rerun=True)
        else:
            self._grade()
        return Reply()

    def _grade(self) -> None:
        cells = list(map(without_results, session().draft.cells()))
        result = session().engine.grade(job_of(cells, self.items))
        self.warnings = list(dict.fromkeys(map(session().words, _differences(result, cells))))
        if self.exercise:  # its hints are behind the button
            bare = (replace(item, hints=()) for item in result.exercises)
            result = replace(result, exercises=tuple(bare))
        self.result = result


def job_of(cells: Cells, items: tuple[str, ...] | None) -> Job:
    draft, course = session().draft, session().course
    outputs = [
        {"output_type": "display_data", "metadata": {}, "data": {SAVED_ANSWER: saved}}
        for saved in msgspec.to_builtins(session().answers.all())
    ]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}}
    notebook["cells"] = [*cells, code_cell("", outputs)]
    files = {draft.name: json.dumps(notebook).encode()}
    folder = draft.folder.resolve()
    neighbours = neighbours_of([folder / draft.name], files, folder, [course.secret.resolve()])
    return Job(files, items, session().student or None, neighbours)


def _differences(result: Result, cells: Cells) -> Iterator[Text]:
    """Where the kernel, or the file that will be handed in, is not what was just graded."""
    saved = [source_of(cell) for cell in session().draft.saved()]
    if not saved:
        yield say(
            "The saved notebook was not found, so this checks the cells that you have run. "
            "To check what you will hand in, run `grade` on the file."
        )
    for item in result.exercises:
        numbers = {listing.cell for listing in item.code if listing.cell}
        graded = {source_of(cell) for number, cell in enumerate(cells, 1) if number in numbers}
        if saved and not graded <= set(saved):
            yield say("This code is not saved yet. Save the notebook before you hand it in.")
        if not item.is_quiz:
            yield from _stale_names(item, graded)
        elif saved and (questions := session().answers.unsaved(item.id)):
            yield say(
                "These answers are not saved yet: {names}. Run their cells if they show no "
                "answer, and save the notebook.",
                names=", ".join(questions),
            )


def _stale_names(item: ExerciseResult, graded: set[str]) -> Iterator[Text]:
    for name in session().course.exercises[item.id].names:
        source = session().draft.defining(name)
        if source is None or source in graded or item.status is Status.GRADER_ERROR:
            continue
        yield say(
            "The `{name}` in your kernel comes from other code than was graded: its cell has been "
            "changed or deleted, or another cell defines it too. Only the notebook's code counts.",
            name=name,
        )
