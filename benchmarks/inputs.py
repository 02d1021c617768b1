"""Single files and courses of unusual kinds and sizes."""

import base64
import io
import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.classes import SETUP, Cell, Student, code, generate, notebook
from benchmarks.environments import ROOT
from grader.course import load_course

DISTRACTIONS = (
    "%matplotlib inline\nimport matplotlib.pyplot as plt",
    "areas = np.linspace(500, 2500)\nplt.plot(areas, get_predict(areas, 10, 0.3))\nplt.show()",
    "plt.scatter(*zip(*data))\nplt.show()",
    "plt.hist(np.random.normal(size=1000))\nplt.show()",
    "from ipywidgets import interact\ninteract(cal_cost, theta0=(0, 50), theta1=(0.0, 1.0))",
    "import time\n\nstop = time.time() + 60\nwhile time.time() < stop:\n    np.ones(1000).sum()",
)


def files(release: Path) -> Iterator[tuple[str, str, bytes, int]]:
    """Yield a title, a suffix, the content and the exit status that `grade` must give."""
    right = _right()
    yield "A script", ".py", right.script.encode(), 0
    for title, cells, status in _notebooks(right, release):
        yield title, ".ipynb", notebook(cells), status


def write_course(root: Path, exercises: int) -> None:
    """The bundled course, filled up to this many exercises with renamed copies of one."""
    for half in ("exercises", "solutions"):
        shutil.copytree(ROOT / half, root / half, ignore=shutil.ignore_patterns("__pycache__"))
    originals = [path for path in root.glob("*/exercise5/**/*") if path.is_file()]
    for number in range(len(list(root.glob("exercises/*/exercise.toml"))), exercises):
        name = f"copy{number}"
        for path in originals:
            copy = root / path.relative_to(root).as_posix().replace("exercise5", name)
            text = path.read_text(encoding="utf-8").replace("exercise5", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text.replace("entropy", f"entropy{number}"), encoding="utf-8")


def pictures(megabytes: int) -> list[Cell]:
    """Cells with stored pictures that a browser can draw. Noise does not compress."""
    cells = []
    for number in range(2 * megabytes):
        noise = random.Random(number).randbytes(750 * 500)
        Image.frombytes("L", (750, 500), noise).save(file := io.BytesIO(), "png")
        picture = base64.b64encode(file.getvalue()).decode()
        cells.append(code("# a figure from an earlier run", {"image/png": picture}))
    return cells


def _notebooks(right: Student, release: Path) -> Iterator[tuple[str, list[Cell], int]]:
    yield "A notebook", right.cells, 0
    yield "A notebook with mistakes", next(generate(1, right_share=0)).cells, 1
    yield "A notebook that uses pandas", _right(libraries=["pandas"]).cells, 0
    yield "A notebook that uses scikit-learn", _right(libraries=["sklearn"]).cells, 0
    yield "A notebook of 50 MB", _right(output_kb=50_000).cells, 0
    for size in (500, 5000):
        filler = [code(f"x{n} = np.arange({n}).sum()") for n in range(size - len(right.cells))]
        yield f"A notebook of {size:,} cells", right.cells + filler, 0
    course = load_course(ROOT)
    for name, assignment in course.assignments.items():
        cells = json.loads((release / f"{name}.ipynb").read_bytes())["cells"]
        references = [course.exercises[each].reference for each in assignment.exercises]
        cells += [code(path.read_text(encoding="utf-8")) for path in references]
        yield f"The released `{name}.ipynb`, with its exercises solved", cells, 0
    for title, answers, status in (
        ("right", right.answers, 0),
        ("`entropy` wrong", _spoilt(right, "exercise5"), 1),
        ("`cal_cost` wrong", _spoilt(right, "exercise2"), 1),  # it reads a global variable
    ):
        bare = [code(SETUP), *map(code, answers.values())]
        yield f"Bare answers, {title}", bare, status
        busy = bare + [code(source) for source in DISTRACTIONS]
        yield f"With three plots, a widget and a one-minute cell, {title}", busy, status


def _right(**options: Any) -> Student:
    return next(generate(1, right_share=1, **options))


def _spoilt(student: Student, exercise: str) -> dict[str, str]:
    wrong = next(each for each in generate(100) if not each.right[exercise])
    return {**student.answers, exercise: wrong.answers[exercise]}
