"""Submissions as students hand them in, graded on the real engine with the bundled course."""

import json

import pytest

from grader.course.loading import load_course
from grader.engine import Engine, Job
from grader.result import Status
from tests.support import ROOT, notebook, solution

RIGHT = "def get_predict(x, theta0, theta1):\n    return theta0 + theta1 * x"
WRONG = RIGHT.replace("+", "-")
STUB = (ROOT / "exercises/exercise1/exercise1.py").read_text(encoding="utf-8")
CALLS_LINE = "def get_predict(x, theta0, theta1):\n    return line(x, theta0, theta1)"
LINE = RIGHT.replace("get_predict", "line")
# Bounded, so that it ends even if it is run by mistake.
ENDLESS = "import time\nfor _ in range(600): time.sleep(0.1)"


@pytest.fixture(scope="module")
def engine():
    with Engine(load_course(ROOT), jobs=1, sandbox=None) as running:
        yield running


def mark(engine, files, item="exercise1"):
    files = {"a.ipynb": notebook(*files)} if isinstance(files, list) else files
    files = {name: d.encode() if isinstance(d, str) else d for name, d in files.items()}
    (exercise,) = engine.grade(Job(files, (item,))).exercises
    return exercise


def edited(data, **changes):
    content = json.loads(data)
    for cell in content["cells"]:
        cell.update(changes)
    content["metadata"] = {"kernelspec": {"name": "python2"}, "widgets": {"x": {}}}
    return json.dumps(content, ensure_ascii=False)


SURROUNDED = {
    "endless cell": [ENDLESS, RIGHT],
    "exit": ["import os\nos._exit(0)", RIGHT, "exit()"],
    "input": [f"{RIGHT}\nx = float(input())\nprint(get_predict(x, 1, 2))"],
    "absent data": ["import pandas as pd\nd = pd.read_csv('C:/data.csv')", RIGHT],
    "floods its output": ["print('x' * 10**8)", RIGHT],
    "syntax error in the cell": [f"x = (1,\n{RIGHT}\nprint 'done'"],
    "warning": ["import warnings", RIGHT.replace(":\n", ":\n    warnings.warn('old')\n")],
    "magics": ["%matplotlib inline\n!pip install x", f"%%time\n{RIGHT}", "get_predict?"],
    "display": [RIGHT.replace(":\n", ":\n    display(x)\n")],
    "helper below": [CALLS_LINE, LINE],
    "import below": ["one = math.cos(0)", f"{RIGHT} * one", "import math"],
    "stub below": [RIGHT, STUB],
    "stub below and an alias": ["k = [0]", f"{RIGHT} * k[0]", "j = k\nj[0] = 1", STUB],
    "own result": [RIGHT, "get_predict = get_predict(1, 2, 3)"],
    "own result beside data": [f"{RIGHT} * k", "k, get_predict = 1, 0"],
    "lambda": ["get_predict = lambda x, a, b: a + b * x"],
    "decorator": ["def same(f): return f", f"@same\n{RIGHT}"],
    "await": ["async def get(): return 1", "k = await get()", f"{RIGHT} * k"],
    "future": ["from __future__ import annotations", RIGHT.replace("(x,", "(x: Absent,")],
    "exec": [f"exec({RIGHT!r})"],
    "global": ["def set_up():\n    global k\n    k = 1", "set_up()", ENDLESS, f"{RIGHT} * k"],
    "written module": [f"%%writefile own.py\n{LINE}", "from own import line", CALLS_LINE],
    "written answer": [f"%%writefile exercise1.py\n{RIGHT}"],
    "built-in overwritten": [f"{RIGHT} * sum([1])", "sum = 0\nfor n in [1]: sum += n"],
    "timeit": [f"%%timeit\n{RIGHT}"],
    "main block": {"a.py": f"{RIGHT} * k\nif __name__ == '__main__':\n    input()\n    k = 1"},
    "python 2 ending": {"exercise1_AB.py": f"{RIGHT}\nprint get_predict(1, 2, 3)"},
    "shared id, other kernel": {
        "a.ipynb": edited(notebook(RIGHT, RIGHT), id="a", metadata={"nbgrader": {"grade_id": "a"}})
    },
    "no metadata": {"a.ipynb": edited(notebook(f"# año\n{RIGHT}"), id=None, metadata=None)},
    "blank and stale scripts": {
        "a.py": "",
        "b.py": WRONG,
        "c.py": STUB,
        "d.ipynb": notebook(RIGHT),
    },
    "sibling with junk": {"a.py": f"from own import *\n{CALLS_LINE}", "own.py": f"input()\n{LINE}"},
    "run": {"a.ipynb": notebook("%run own.ipynb", CALLS_LINE), "own.ipynb": notebook(LINE)},
    "package in a subfolder": {
        "作业 1/a.py": f"from pkg import line\nk = int(open('../k.txt').read())\n{CALLS_LINE} * k",
        "作业 1/pkg/__init__.py": "from .inner import line",
        "作业 1/pkg/inner.py": f"# 直线\n{LINE}\nprint 'x'".encode("gbk"),
        "k.txt": "1",
    },
    "sys.path": {
        "a.py": f"import sys\nsys.path.append('lib')\nfrom own import line\n{CALLS_LINE}",
        "lib/own.py": LINE,
    },
}


@pytest.mark.parametrize("case", SURROUNDED)
def test_right_work_gets_its_marks_without_running_everything(engine, case):
    exercise = mark(engine, SURROUNDED[case])
    assert exercise.score == 10
    assert exercise.ran_everything == (case == "stub below and an alias")


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT, f"1 / 0\n{WRONG}"],
        [RIGHT, f"{WRONG}\nprint 'old'"],
        ["k = 1", f"{RIGHT} * k", "import absent\nk = 2"],
        ["k = [1]", f"{RIGHT} * k[-1]", "%%time\nexit(); k.append(2)", ENDLESS],
    ],
)
def test_what_jupyter_never_reaches_costs_no_marks(engine, cells):
    exercise = mark(engine, cells)
    assert (exercise.score, len(exercise.errors)) == (10, 1)
    assert "As in Jupyter" in exercise.notes[0].message["en"]


def test_a_wrong_last_definition_is_not_rescued_by_an_earlier_one(engine):
    exercise = mark(engine, [RIGHT, WRONG])
    assert exercise.score == mark(engine, [WRONG]).score < 10
    assert any("cell 1" in n.message["en"] and "cell 2" in n.message["en"] for n in exercise.notes)


def test_an_answer_spread_over_files_is_put_together(engine):
    first, rest = solution("exercise4").split("def recall")
    files = {"a.py": first, "b.py": f"from a import confusion_counts\ndef recall{rest}"}
    assert mark(engine, files, "exercise4").score == 10


def test_an_answer_in_a_text_cell_is_pointed_out(engine):
    exercise = mark(engine, {"a.ipynb": edited(notebook("Notes", RIGHT), cell_type="markdown")})
    assert (exercise.status, exercise.score) == (Status.MISSING, 0)
    assert [(n.where.cell, "text cell" in n.message["en"]) for n in exercise.notes] == [(2, True)]


def test_a_syntax_error_is_shown_at_its_cell_and_line(engine):
    exercise = mark(engine, ["print 'other'", f"%%time\n\n{RIGHT.replace(':', '：')}"])
    (error,) = exercise.errors
    assert (error.frames[0].cell, error.frames[0].line, exercise.score) == (2, 3, 0)
    assert exercise.tests[0].evidence.cause == error


def test_a_failed_test_is_tied_to_the_earlier_error(engine):
    exercise = mark(engine, ["x = 1\nk = open('absent.csv').read()", f"{RIGHT} * k"])
    cause = exercise.tests[0].evidence.cause
    assert (cause.kind, cause.frames[0].cell, cause.frames[0].line) == ("FileNotFoundError", 1, 2)


@pytest.mark.parametrize("example", ["exercise3.py", "homework.ipynb"])
def test_resaved_examples_give_the_same_marks(engine, example):
    text = (ROOT / "examples" / example).read_text(encoding="utf-8")

    def marks(name, data):
        return [(e.id, e.score) for e in engine.grade(Job({name: data}, ("exercise3",))).exercises]

    clean = marks(example, text.encode())
    assert clean[0][1] > 0
    for encoding, end in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gbk", "\r")]:
        data = text.replace("\n", end).encode(encoding, "replace")
        assert marks(f"Año 2 (作业)/{example.upper()}", data) == clean
