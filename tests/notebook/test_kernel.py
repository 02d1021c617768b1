"""The notebook's calls in a real kernel, with no browser."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from jupyter_client.manager import run_kernel

from grader.authoring.notebooks import assignment_notebook
from grader.course import load_course
from grader.extract.model import SAVED_ANSWER
from grader.quiz.saving import saved_answer
from tests.support import ROOT, notebook, solution, write

WIDGET = "application/vnd.jupyter.widget-view+json"
RIGHT = solution("exercise1").strip()
WRONG = "def get_predict(x, theta0, theta1):\n    return theta1 * x"


@contextmanager
def kernel(path):
    """Yield a function that runs a cell as JupyterLab would, and returns its outputs."""
    settings = {"JPY_SESSION_NAME": str(path), "IPYTHONDIR": str(path.parent), "LANGUAGE": "en"}
    with run_kernel(cwd=str(path.parent), env={**os.environ, **settings}) as client:

        def run(source, cell_id="new"):
            content = {"code": source, "silent": False}
            request = client.session.msg("execute_request", content, metadata={"cellId": cell_id})
            client.shell_channel.send(request)
            outputs = []
            while True:
                message = client.get_iopub_msg(timeout=60)
                kind, content = message["msg_type"], message["content"]
                assert kind != "error", content
                if kind in ("stream", "display_data"):
                    outputs.append(content.get("data") or {"text/plain": content["text"]})
                is_ours = message["parent_header"].get("msg_id") == request["msg_id"]
                if is_ours and content.get("execution_state") == "idle":
                    return outputs

        yield run


def text(outputs):
    return "".join(output["text/plain"] for output in outputs)


@pytest.mark.parametrize(("name", "language"), [("regression", "zh"), ("foundations", "en")])
def test_a_lesson_runs_from_top_to_bottom(tmp_path, name, language):
    course = load_course(ROOT)
    path = write(tmp_path, {"a.ipynb": assignment_notebook(course, name, language)}) / "a.ipynb"
    for exercise in course.assignment(name).exercises:
        write(tmp_path, course.exercises[exercise].data_files())
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    with kernel(path) as run:
        for cell in cells:
            outputs = run(source := "".join(cell["source"]), cell["id"])
            if source.startswith(("ask(", "check(")) or "@sliders" in source:
                assert WIDGET in outputs[0], text(outputs)
            if "@sliders" in source:
                assert "<svg" in outputs[1]["text/html"]
    assert ": 0 / " in text(outputs).replace("：", ": ")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("work"), {"a.ipynb": notebook(WRONG)})
    earlier = saved_answer("regression_quiz", "hypothesis", "affine", "")
    return write(folder, {".a.ipynb.answers": json.dumps([earlier])}) / "a.ipynb"


@pytest.fixture(scope="module")
def run(path):
    """A kernel in which the widget libraries are not installed."""
    with kernel(path) as run:
        run("import sys; sys.modules.update(anywidget=None, ipywidgets=None)", "hide")
        run("from grader.notebook import *\nsetup()", "setup")
        yield run


def test_a_check_follows_the_notebook_rather_than_live_objects(path, run):
    def check():
        return text(run('check("exercise1")', "check"))

    run(RIGHT, "cell-0")
    assert "10 / 10" in (unsaved := check())
    assert "not saved yet" in unsaved

    path.write_bytes(notebook(RIGHT))
    assert check().endswith("10 / 10")

    path.write_bytes(notebook(WRONG))  # edited and saved, but not run
    assert "10 / 10" not in (edited := check())
    assert "`get_predict` in your kernel comes from other code" in edited

    path.write_bytes(notebook("x = 1"))  # deleted, though the kernel still has it
    assert "Score: 0 / 10" in (deleted := check())
    assert "in your kernel" in deleted

    path.unlink()  # renamed
    assert "Score: 10 / 10" in (renamed := check())
    assert "saved notebook was not found" in renamed


def test_a_check_finds_a_module_that_only_unsaved_code_imports(path, run):
    write(path.parent, {"mine.py": RIGHT, path.name: notebook(WRONG)})
    run("from mine import get_predict", "cell-0")
    assert "Score: 10 / 10" in text(run('check("exercise1")', "check"))
    path.unlink()
    assert "Score: 10 / 10" in text(run('check("exercise1")', "check"))


def test_a_question_is_readable_without_widgets_and_keeps_its_answer(path, run):
    path.write_bytes(notebook("x = 1"))
    [shown] = run('ask("regression_quiz", "hypothesis")')
    assert "`quadratic`" in shown["text/plain"]
    assert 'answer("regression_quiz", "hypothesis", "...")' in shown["text/plain"]
    assert shown[SAVED_ANSWER]["value"] == "affine"
    assert "not saved yet: hypothesis" in text(run('check("regression_quiz")'))

    [shown] = run('identify("S001")\nask("regression_quiz", "hypothesis")')
    assert (shown[SAVED_ANSWER]["student"], shown[SAVED_ANSWER]["value"]) == ("s001", "affine")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('answer("regression_quiz", "batch", "whole")', "Right."),
        ('answer("regression_quiz", "batch", "typo")', "`typo` is not an option"),
        ('ask("regression_quiz", "typo")', "no question `typo`"),
        ('ask("typo")', "no quiz `typo`"),
        ('check("typo")', "has no `typo`"),
        ('hint("exercise3"); hint("exercise3")', "Hint 2 of"),
        ('insert_answer("exercise1")', "has not been given out"),
        ('setup(language="fr")', "en, zh"),
        ("sliders(a=(0, 1, 1))(lambda b: b);", "(low, high, step)"),
        ("sliders(a=(0, 1, 1))(lambda a: __import__('absent'));", "needs `absent`"),
    ],
)
def test_a_call_answers_in_words(run, call, words):
    assert words in text(run(call))


def test_every_call_is_inert_while_grading(tmp_path):
    program = """
import sys
from grader.notebook import *
setup(language="zh"), identify("s001"), ask("a"), answer("a", "b", 1), check("a")
submit(), hint("a"), insert_answer("a"), sliders(a=(0, 1, 1))(lambda a: 1 / 0)
print(*sorted(name for name in sys.modules if name.startswith("grader")))
"""
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env={**os.environ, "FAIRGRADE_GRADING": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("grader grader.notebook\n", "")
    assert not list(tmp_path.iterdir())
