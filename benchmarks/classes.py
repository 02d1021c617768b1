"""A seeded class of distinct notebooks for the `basics` assignment, with known verdicts."""

import base64
import csv
import json
import random
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

import click

Cell = dict[str, Any]

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text(encoding="utf-8"))
EXERCISES = tuple(ANSWERS)
SETUP = """\
import math
from collections import Counter

import numpy as np

data = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]
"""
LIBRARIES = {
    "pandas": "import pandas as pd\n\npd.DataFrame(data, columns=['area', 'price']).describe()",
    "sklearn": "from sklearn.linear_model import LinearRegression\n\n"
    "LinearRegression().fit([[area] for area, _ in data], [price for _, price in data])",
}
TRIALS = {
    "exercise1": "get_predict({n}, 10, 0.3)",
    "exercise2": "print(cal_cost({n}, 0.3))",
    "exercise3": "ages = np.arange(20.0, 20 + {n}).reshape(-1, 1)\n"
    "cleaned = outlierCleaner(6.25 * ages, ages, 6 * ages + np.sin(ages))\nlen(cleaned)",
    "exercise4": "pred, real = [0, 1, 1] * {n}, [1, 1, 0] * {n}\n"
    "print(precision(pred, real), recall(pred, real))",
    "exercise5": "entropy(['slow'] * {n} + ['fast'] * 20)",
}
NAMES = {
    "total": ("total", "result", "acc", "s", "answer", "value", "out", "res"),
    "item": ("i", "j", "k", "item", "each", "v", "entry", "one"),
    "count": ("n", "m", "count", "size", "num", "how_many", "c", "N"),
}


@dataclass(frozen=True)
class Student:
    id: str
    right: dict[str, bool]  # by exercise: whether the answer deserves full marks
    answers: dict[str, str]  # by exercise
    cells: list[Cell]  # an answer's cell has the exercise as its id

    @property
    def notebook(self) -> bytes:
        return notebook(self.cells)

    @property
    def script(self) -> str:
        return "\n\n".join([SETUP, *self.answers.values()])


def generate(
    size: int,
    *,
    seed: int = 0,
    right_share: float = 0.4,
    libraries: Iterable[str] = (),
    output_kb: int = 0,
) -> Iterator[Student]:
    """Yield `size` students, of whom an evenly spread `right_share` have everything right.

    Each notebook also uses `libraries` (keys of `LIBRARIES`) and stores `output_kb` of pictures.
    """
    extras = [LIBRARIES[name] for name in libraries]
    for number in range(1, size + 1):
        rng = random.Random(f"{seed}/{number}")
        flawless = int(number * right_share) > int((number - 1) * right_share)
        wrong = [] if flawless else rng.sample(EXERCISES, rng.choice((1, 1, 2, 2, 3, 5)))
        yield _student(f"s{number:05}", rng, wrong, extras, output_kb)


def write_class(folder: Path, students: Iterable[Student]) -> dict[str, dict[str, bool]]:
    """Write `ID.ipynb` for each student, and return everyone's intended verdicts."""
    folder.mkdir(parents=True, exist_ok=True)
    verdicts = {}
    for student in students:
        (folder / f"{student.id}.ipynb").write_bytes(student.notebook)
        verdicts[student.id] = student.right
    return verdicts


def check_marks(path: Path, verdicts: dict[str, dict[str, bool]]) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    for student, right in verdicts.items():
        if {exercise: rows[student][exercise] == "10" for exercise in right} != right:
            raise click.ClickException(f"{student} did not get the intended marks.")


def code(source: str, output: dict[str, str] | None = None, **fields: object) -> Cell:
    outputs = [{"output_type": "display_data", "metadata": {}, "data": output}] if output else []
    cell: Cell = {"cell_type": "code", "metadata": {}, "source": source, "execution_count": None}
    return {**cell, "outputs": outputs, **fields}


def markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def notebook(cells: Iterable[Cell]) -> bytes:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)],
    }
    return json.dumps(document, indent=1).encode()


def _student(
    name: str, rng: random.Random, wrong: list[str], extras: list[str], output_kb: int
) -> Student:
    answers = {exercise: _answer(exercise, rng, exercise in wrong) for exercise in EXERCISES}
    cells = [markdown(f"# Basics\n\nHanded in by {name}."), code(SETUP), *map(code, extras)]
    for exercise, answer in answers.items():
        cells.append(markdown(f"## {exercise}\n\nComplete the function below, then try it."))
        cells.append(code(answer, id=exercise))
        # Trying the cost on a broken prediction can raise, and some graders then score nothing.
        if rng.random() < 0.7 and not (exercise == "exercise2" and "exercise1" in wrong):
            trial = TRIALS[exercise].format(n=rng.randrange(10, 100))
            cells.append(code(trial, {"text/plain": f"{rng.uniform(0, 999):.2f}"}))
    for start in range(0, output_kb, 500):
        picture = base64.b64encode(rng.randbytes(750 * min(500, output_kb - start))).decode()
        cells.append(code("# a figure from an earlier run", {"image/png": picture}))
    return Student(name, {exercise: exercise not in wrong for exercise in answers}, answers, cells)


def _answer(exercise: str, rng: random.Random, wrong: bool) -> str:
    style = rng.choice(ANSWERS[exercise])
    source = style["code"].replace(*rng.choice(style["mistakes"])) if wrong else style["code"]
    return Template(source).substitute({key: rng.choice(names) for key, names in NAMES.items()})


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--size", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--right-share", default=0.4, show_default=True, help="The share with no mistake.")
@click.option("--library", "libraries", multiple=True, type=click.Choice(list(LIBRARIES)))
@click.option("--output-kb", default=0, help="Stored pictures in each notebook.")
def main(folder: Path, size: int, **options: Any) -> None:
    """Write a class of notebooks into FOLDER."""
    write_class(folder, generate(size, **options))


if __name__ == "__main__":
    main()
