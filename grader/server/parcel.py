"""The files of an attempt. It covers the whole assignment, even if it arrives in parts."""

from collections.abc import Iterable
from pathlib import PurePosixPath

import msgspec

from grader.classroom.intake.hand_ins import is_code
from grader.client.protocol import check_upload
from grader.errors import InputError
from grader.extract.files import NOTEBOOK
from grader.extract.model import SAVED_ANSWER
from grader.extract.reading import read_submission
from grader.language import say
from grader.quiz.answers import is_blank
from grader.quiz.saving import Saved

SHEET = "browser-answers.ipynb"  # holds the quiz answers that were saved on the server

Files = dict[str, bytes]


def sheet_of(answers: list[Saved]) -> bytes | None:
    """The answers as a widget would have saved them, so the newer of the two counts."""
    if all(is_blank(saved.value) for saved in answers):
        return None
    shown = {"output_type": "display_data", "metadata": {}}
    outputs = [
        shown | {"data": {SAVED_ANSWER: one, "text/plain": f"{one.question}: {one.value}"}}
        for one in answers
    ]
    cell = {"cell_type": "code", "metadata": {}, "source": "", "outputs": outputs}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}}
    return msgspec.json.encode(notebook | {"cells": [cell | {"execution_count": None}]})


def with_sheet(files: Files, sheet: bytes | None) -> Files:
    if not sheet or not (documents := _documents(files)):
        return files
    # Beside a notebook, a file is read only if its name says that it is code.
    unnamed = {name: f"{name}.py" for name in documents if not is_code(name)}
    return {unnamed.get(name, name): data for name, data in files.items()} | {SHEET: sheet}


def completed(sent: Files, history: Iterable[Files], exercises: Iterable[str]) -> Files:
    """Quiz answers, or files named for exercises, join what was handed in last."""
    ids, readable = {id.casefold() for id in exercises}, filter(_documents, history)
    if list(sent) == [SHEET]:
        return next(readable, {}) | sent
    if (
        (parts := _parts(sent, ids))
        and _documents(sent)
        and _parts(last := next(readable, {}), ids)
    ):
        sent = {name: data for name, data in last.items() if _stem(name) not in parts} | sent
        check(sent)
    return sent


def _parts(files: Files, ids: set[str]) -> set[str]:
    """The exercises that these files are named for, unless a notebook may answer any."""
    notebooks = {_stem(name) for name in files if NOTEBOOK.search(name) and name != SHEET}
    return ids.intersection(map(_stem, files)) if notebooks <= ids else set()


def _documents(files: Files) -> list[str]:
    try:
        return [document.name for document in read_submission(files).documents]
    except InputError:
        return []


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.casefold() if is_code(name) else ""


def check(files: Files) -> None:
    """The names become paths in a student's working folder."""
    check_upload(files)
    if not files:
        raise InputError(say("Choose a file to hand in."))
    folders = {str(folder) for name in files for folder in PurePosixPath(name[:200]).parents}
    for name in files:
        is_odd = {"", ".", ".."} & set(name.split("/")) or "\\" in name or name[1:2] == ":"
        if is_odd or name in folders or min(name) < " " or len(name.encode()) > 250:
            message = say("The name `{name}` cannot be used. Rename the file.", name=name[:100])
            raise InputError(message)
