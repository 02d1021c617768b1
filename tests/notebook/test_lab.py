"""A learner's whole visit, in real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from grader.authoring.lessons import Cell
from grader.authoring.notebooks import METADATA, as_notebook
from grader.authoring.release import release
from grader.course import load_course
from tests.notebook.lab import PATIENCE, Notebook, jupyterlab, shows
from tests.quiz.sample import make_course, mark, right_answers
from tests.support import ROOT, grade, notebook, solution, write

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def address(folder, tmp_path_factory):
    with jupyterlab(folder, tmp_path_factory.mktemp("jupyter")) as address:
        yield address


def press(cell, label):
    cell.get_by_role("button", name=label, exact=True).click()


def test_a_released_lesson_earns_its_marks(folder, address, page):
    release(load_course(ROOT), folder / "ml", ["en"], practice=["exercise7"])
    path = folder / "ml/regression.ipynb"
    book = Notebook(page, address("ml/regression.ipynb"), path)
    book.run("setup(")

    house = book.run('"new_house"')
    house.get_by_label("copies the price").check()
    press(house, "Check")
    shows(house, "Not right yet")
    press(house, "Insert answer")
    shows(house, "Right answer")
    expect(house.get_by_label("copies the price")).to_be_checked()
    house.get_by_label("fits an expression").check()
    shows(house, "notebook: It fits an expression")

    figure = book.run("import sliders")
    curve = figure.locator(".panel svg").first
    before = curve.inner_html()
    figure.get_by_role("slider").first.fill("80")
    shows(figure, "a = 80")
    expect(curve).not_to_have_js_property("innerHTML", before)

    hypothesis = book.run('"hypothesis"')
    press(hypothesis, "Insert answer")
    expect(hypothesis.locator("[value=affine]")).to_be_checked(timeout=PATIENCE)

    check = book.run('check("exercise6")')
    shows(check, "0 / 10")
    expect(check.get_by_role("button", name="Insert answer")).to_have_count(0)
    press(check, "Hint")
    shows(check, "Hint 1 of")
    book.retype("def gradient_step", solution("exercise6"))
    book.run("def gradient_step")
    press(check, "Check")
    shows(check, "Tests passed")
    shows(check, "not saved yet")

    press(book.run('check("exercise7")'), "Insert answer")
    shows(page.locator(".jp-Notebook"), "# One right answer")
    book.save()
    sources = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    assert load_course(ROOT).exercises["exercise7"].stub.read_text("utf-8").strip() in sources

    official = grade(path, "--course", ROOT, "--assignment", "regression", "--json", cwd=folder)
    scores = {item["id"]: item["score"] for item in json.loads(official.stdout)["exercises"]}
    assert scores == {"exercise6": 10, "exercise7": 10, "regression_quiz": 2}


def test_every_kind_of_answer_survives_reloads_and_restarts(folder, address, page, tmp_path):
    course = make_course(tmp_path)
    release(course, folder / "quiz")
    cells = 'from grader.notebook import ask, identify\nidentify("s001")', 'ask("sample")'
    work = json.loads(notebook(*cells)) | {"metadata": METADATA}
    path = write(folder, {"quiz/work.ipynb": json.dumps(work)}) / "quiz/work.ipynb"
    right = right_answers(course, "s001")

    def handed_in():
        book.save()
        return mark(course, path.read_bytes(), "s001")

    book = Notebook(page, address("quiz/work.ipynb"), path)
    book.run("identify(")
    quiz = book.run("ask(")
    for option in ("mars", "five", "seven", "true"):
        quiz.locator(f"input[value={option}]").check()
    for box, name in enumerate(("product", "keyword", "square")):
        quiz.locator("input[type=text]").nth(box).press_sequentially(str(right[name]))
    for option in ("cat", "cat", "mouse", "mouse"):
        quiz.locator(f"li:has([value={option}]) [data-move=up]").click()
    quiz.get_by_label("Chile").select_option("santiago")
    quiz.get_by_label("Peru").select_option("lima")
    essay = "add </textarea><b>$x$</b> 好"  # in JupyterLab, a and dd are shortcuts
    quiz.locator("textarea").press_sequentially(essay)
    shows(quiz, f"notebook: {essay}")
    expect(quiz.get_by_role("button", name="Insert answer")).to_have_count(0)
    result = handed_in()
    assert (result.score, result.tests[-1].evidence.actual) == (8, essay)

    # After a reload the old output cannot be updated, so the form takes nothing until it is run.
    page.reload()
    book.wait_for_kernel()
    quiz = book.cell("ask(")
    expect(quiz.locator("[value=jupiter]")).to_be_disabled(timeout=PATIENCE)
    quiz.get_by_role("button", name="Run this cell").first.click()
    quiz.locator("[value=jupiter]:enabled").check()
    shows(quiz, "notebook: Jupiter")
    expect(quiz.locator("textarea")).to_have_value(essay)
    assert handed_in().score == 9

    # A new kernel finds the answers in the notebook alone, as it would on another machine.
    path.with_name(".work.ipynb.answers").unlink()
    book.restart_and_run_all()
    expect(quiz.locator("[value=jupiter]")).to_be_checked(timeout=PATIENCE)
    assert handed_in().score == 9


def test_a_prompts_pictures_show(folder, address, page, tmp_path):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'
    write(tmp_path, {"a.svg": drawing, "b.png": (ROOT / "docs/report.png").read_bytes()})
    cells = [Cell("markdown", "![drawing](a.svg) ![photo](b.png)", folder=tmp_path)]
    (path := folder / "pictures.ipynb").write_text(json.dumps(as_notebook(cells)))
    Notebook(page, address(path.name), path)
    for name in ("photo", "drawing"):
        expect(page.get_by_alt_text(name)).not_to_have_js_property("naturalWidth", 0)
