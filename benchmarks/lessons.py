"""Time the checks of a released lesson, in a real JupyterLab and browser."""

import json
import os
import shutil
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
from playwright.sync_api import Locator, sync_playwright

from benchmarks import inputs, timing
from benchmarks.classes import Cell, code, notebook
from benchmarks.environments import ROOT
from benchmarks.rush import GRADE
from grader.course import load_course
from tests.notebook.lab import Notebook, jupyterlab, shows

PASSED = "3 / 10"  # all that the public tests can give
# Playwright polls too coarsely, so the page keeps the time. Every reply renames the cell's record,
# which tells a new result from the last one.
STOPWATCH = """(cell, [verdict, patience]) => {
  const record = () => cell.querySelector("[class^=fairgrade-]")?.className;
  const panel = () => [...cell.querySelectorAll(".jp-OutputArea div")]
    .find((div) => div.shadowRoot)?.shadowRoot.querySelector(".panel:not(.busy)");
  const before = record();
  let start;
  for (const kind of ["keydown", "click"])
    addEventListener(kind, (event) => (start = event.timeStamp), { capture: true, once: true });
  window.stopwatch = new Promise((resolve, reject) => {
    setTimeout(() => reject(`No "${verdict}" in: ${panel()?.innerText}`), patience);
    const look = () => record() && record() !== before && panel()?.textContent.includes(verdict)
      ? resolve(performance.now() - start) : requestAnimationFrame(look);
    look();
  });
}"""


def milliseconds(cell: Locator, action: Callable[[], None], verdict: str) -> float:
    cell.evaluate(STOPWATCH, [verdict, 60_000])
    action()
    return float(cell.page.evaluate("window.stopwatch"))


def run(cell: Locator, verdict: str) -> float:
    cell.locator(".jp-InputPrompt").first.click()
    return milliseconds(cell, partial(cell.page.keyboard.press, "Control+Enter"), verdict)


def press(cell: Locator, verdict: str) -> float:
    return milliseconds(cell, cell.get_by_role("button", name="Check", exact=True).click, verdict)


def work_through(book: Notebook, repeats: int) -> Iterator[tuple[str, float]]:
    def usual(action: Callable[[Locator, str], float], cell: Locator, verdict: str) -> float:
        return statistics.median(action(cell, verdict) for _ in range(repeats))

    book.run("setup(")
    cell = book.cell('check("exercise6")')
    yield "The first `check`, straight after `setup`", run(cell, PASSED)
    yield "Running `check` of an exercise", usual(run, cell, PASSED)
    yield "Its Check button", usual(press, cell, PASSED)
    cell = book.cell('check("exercise7")')
    yield "Running `check` of a plot", usual(run, cell, PASSED)
    cell = book.cell('"new_house"')
    yield "Showing a question", usual(run, cell, "fits an expression")
    cell.get_by_label("fits an expression").check()
    shows(cell, "notebook: It fits an expression")
    yield "A question's Check button", usual(press, cell, "Right.")
    cell = book.cell('check("regression")')
    yield "Running `check` of the whole lesson", usual(run, cell, "7 / 32")


def solved(lesson: Path) -> list[Cell]:
    exercises = load_course(ROOT).exercises.values()
    answers = {one.stub.read_text("utf-8").strip(): one.reference for one in exercises}
    cells: list[Cell] = json.loads(lesson.read_bytes())["cells"]
    for cell in cells:
        if answer := answers.get("".join(cell["source"]).strip()):
            cell["source"] = answer.read_text("utf-8")
    return cells


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--cells", type=click.IntRange(0, 5000), default=500, help="Cells to add.")
@click.option("--megabytes", type=click.IntRange(0, 90), default=50, help="Output to add.")
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs behind each median.")
def main(cells: int, megabytes: int, repeats: int) -> None:
    timing.print_machine()
    additions = {
        "As released": [],
        f"{cells:,} more cells": [code(f"x{n} = sum(range({n}))") for n in range(cells)],
        f"{megabytes} MB of output": inputs.pictures(megabytes),
    }
    columns = []
    with timing.scratch() as folder, timing.scratch() as home, sync_playwright() as playwright:
        timing.run([*GRADE, "release", "--out", "release", "--lang", "en"], folder)
        lesson = solved(folder / "release" / "regression.ipynb")
        chromium = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        for number, added in enumerate(additions.values()):
            path = folder / "release" / f"work{number}.ipynb"
            path.write_bytes(notebook(lesson + added))
            with jupyterlab(path.parent, home) as address, chromium.new_page() as page:
                columns.append(
                    dict(work_through(Notebook(page, address(path.name), path), repeats))
                )
    row = timing.table("In JupyterLab", *additions)
    for title in columns[0]:
        row(title, *(f"{column[title]:,.0f} ms" for column in columns))


if __name__ == "__main__":
    main()
