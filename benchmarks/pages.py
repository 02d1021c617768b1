"""Time every page and action of a real server on loopback, for a small and a large class."""

import os
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
import httpx

from benchmarks import classes, inputs, timing
from benchmarks.classes import Student
from benchmarks.downloads import write_worksheet
from benchmarks.rush import GRADE, Server
from grader.client.connection import Connection
from grader.result import Status

Rows = Iterator[tuple[str, float]]

ASSIGNMENT = f"""
[assignments.timed]
exercises = {list(classes.EXERCISES)}
quizzes = ["methods_quiz"]
"""
MARKING = "/marking/timed?question=methods_quiz/own_task"
WORDS = "I would predict my rent from its area and distance since the label is a number so we fit"


class Browser:
    """Follows redirects, so an action's time includes the page that it leads to."""

    def __init__(self, url: str, token: str) -> None:
        self.client = httpx.Client(
            base_url=url, follow_redirects=True, timeout=timing.TIMEOUT, trust_env=False
        )
        self.token, self.csrf = token, ""

    def get(self, path: str, shows: str, status: int = 200) -> str:
        return checked(self.client.get(path), shows, status)

    def post(self, path: str, shows: str, status: int = 200, files: Any = None, **form: str) -> str:
        response = self.client.post(path, data={"csrf": self.csrf, **form}, files=files)
        return checked(response, shows, status)

    def sign_in(self) -> None:
        self.csrf = field(self.post("/signin", "Sign out", token=self.token), "csrf")


def checked(response: httpx.Response, shows: str, status: int) -> str:
    if response.status_code != status or shows.encode() not in response.content:
        asked = f"{response.request.method} {response.url} gave {response.status_code}"
        raise click.ClickException(f"{asked}, but should give {status} with `{shows}`.")
    return response.text


def field(page: str, name: str) -> str:
    return str(re.findall(f'name="{name}" value="([^"]*)"', page)[0])


def seconds(action: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def usual(action: Callable[..., object], *arguments: object, **options: object) -> float:
    return statistics.median(seconds(action, *arguments, **options) for _ in range(3))


def essay(seed: str) -> str:
    return " ".join(random.Random(seed).choices(WORDS.split(), k=200))


def with_essay(student: Student) -> Student:
    source = (
        f"from grader.notebook import answer, identify\nidentify({student.id!r})\n"
        f"answer('methods_quiz', 'own_task', {essay(student.id)!r})"
    )
    return replace(student, cells=[*student.cells, classes.code(source)])


def hand_in(server: Server, student: Student) -> int:
    connection = Connection(server.url, server.tokens[student.id])
    receipt = connection.hand_in({"work.ipynb": student.notebook}, {}, "timed")
    result, _ = connection.result(receipt)
    items = (item for item in result.exercises if not item.is_quiz)
    if {item.id: item.status is Status.PASSED for item in items} != student.right:
        raise click.ClickException(f"{student.id} was graded wrongly.")
    return receipt.attempt


def as_student(server: Server, student: Student, large: Student, attempt: int) -> Rows:
    browser = Browser(server.url, server.tokens[student.id])
    get, post = partial(usual, browser.get), partial(usual, browser.post)
    yield "The sign-in page", get("/signin", "token")
    yield "Signing in", usual(browser.sign_in)
    yield "A student's assignments", get("/", "Linear regression")
    yield "An assignment", get("/assignments/timed", f"/attempts/{attempt}")
    yield "An assignment with six quizzes", get("/assignments/foundations", "metrics_quiz")
    starter = ("/starters/foundations", "exercise16")
    yield "The starter notebook, the first time", seconds(browser.get, *starter)
    yield "The starter notebook, again", get(*starter)
    yield "A report", get(f"/attempts/{attempt}", "Points")
    yield "Downloading a file", get(f"/attempts/{attempt}/file?name=work.ipynb", student.id)
    yield "A page that does not exist", get("/nowhere", "no such page", 404)

    def upload(work: Student) -> None:
        files = {"files": ("work.ipynb", work.notebook)}
        page = browser.post("/assignments/basics", "Receipt", files=files, key=os.urandom(8).hex())
        while "is being graded" in page:  # the page refreshes itself
            page = browser.get(re.findall(r"/attempts/\d+", page)[0], "Receipt")
        if "50 / 50" not in re.sub("<[^>]*>", "", page):
            raise click.ClickException("A right notebook did not get full marks.")

    yield "Uploading a notebook, to its report", usual(upload, student)
    yield "Uploading 15 MB, to its report", usual(upload, large)
    quiz = "/quizzes/methods_quiz/timed"

    def write(action: str, shows: str, status: int = 200) -> None:
        words = {"q-own_task": essay(os.urandom(8).hex())}  # the same again would not be saved
        browser.post(quiz, shows, status, None, action=action, changed="own_task", **words)

    lesson = "/quizzes/regression_quiz/regression"
    yield "A quiz, the first time", seconds(browser.get, lesson, "q-batch")
    yield "A quiz, again", get(lesson, "q-batch")
    yield "Checking a quiz", post(lesson, "Right.", **{"q-gradient": "(b*x + c - y)*x"})
    yield "Autosaving an essay", usual(write, "autosave", "", 204)
    yield "Handing in a quiz, to its report", usual(write, "hand_in", "Points")
    yield "Signing out", seconds(browser.post, "/signout", "token")
    (server.folder / "home").mkdir()
    (server.folder / "home" / "work.ipynb").write_bytes(student.notebook)
    submit = [*GRADE, "submit", "work.ipynb", "--server", server.url, "--token", browser.token]
    submit += ["--assignment", "basics"]
    yield "`grade submit`", usual(timing.run, submit, server.folder / "home")


def as_instructor(server: Server, student: Student, large: Student, attempt: int) -> Rows:
    invited = timing.run([*GRADE, "invite", "--instructor", "staff", "--out", "out"], server.folder)
    browser = Browser(server.url, invited.strip().rpartition(",")[2])
    browser.sign_in()
    get, post = partial(usual, browser.get), partial(usual, browser.post)
    own, last, size = f"/students/timed?id={student.id}", max(server.tokens), len(server.tokens)
    yield "An instructor's assignments", get("/", "/class/timed")
    yield "The class report", get("/class/timed", last)
    yield "A student's page", get(own, f"/attempts/{attempt}")
    yield "A student's report", get(f"/attempts/{attempt}", "Points")
    for title, number in (("a notebook", attempt), ("15 MB", hand_in(server, large))):
        yield f"View of {title}", get(f"/attempts/{number}/view?name=work.ipynb", "Handed in by")
    yield "A comment", post(own, "Well argued", kind="comment", value="Well argued")
    yield "A mark", post(own, "7.25", kind="mark", target="exercise1", value="7.25")
    yield "The essays to mark", get(MARKING, f"To mark: {size}<")
    page, times = browser.get(MARKING, ""), []
    for left in range(size - 1, size - 4, -1):
        form = {name: field(page, name) for name in ("student", "answer")}
        form |= {"mark": "2", "comment": "Clear", "keep": "on"}
        start = time.perf_counter()
        page = browser.post(MARKING, f"To mark: {left}<", 200, None, **form)
        times.append(time.perf_counter() - start)
    yield "Marking an essay, to the next", statistics.median(times)
    yield "The exports page", get("/exports/timed", "Excel")
    for kind, shows in (("csv", last), ("json", last), ("xlsx", "xl/workbook.xml")):
        yield f"Export {kind}", post("/exports/timed", shows, format=kind)
    for kind in ("canvas", "blackboard", "brightspace"):
        yield f"Export {kind}", post("/exports/timed", "Your file is ready", format=kind)
    write_worksheet(worksheet := server.folder / "worksheet.csv", list(server.tokens))
    form = {"format": "moodle", "scale": "yes"}
    files = {"files": (worksheet.name, worksheet.read_bytes())}
    yield "Export moodle", post("/exports/timed", "Your file is ready", files=files, **form)
    yield "Releasing verdicts", post("/releases/timed", "/class/timed", released="1")
    yield "Reload and regrade, unchanged", seconds(browser.post, "/regrade", "/class/timed")


def visit(folder: Path, students: Sequence[Student]) -> Rows:
    inputs.write_course(folder, exercises=0)
    with (folder / "exercises" / "course.toml").open("a", encoding="utf-8") as settings:
        settings.write(ASSIGNMENT)
    start = time.perf_counter()
    server = Server(folder, students)
    yield "`grade invite`", time.perf_counter() - start
    yield "`grade serve`, to its address", seconds(server.start)
    try:
        with ThreadPoolExecutor(2 * timing.CORES) as pool:
            attempts = list(pool.map(partial(hand_in, server), students))
        time.sleep(10)  # the server tries its suites as it starts
        number, student = next((n, s) for n, s in enumerate(students) if all(s.right.values()))
        large = replace(student, cells=student.cells + inputs.pictures(megabytes=15))
        yield from as_student(server, student, large, attempts[number])
        yield from as_instructor(server, student, large, attempts[number])
    finally:
        server.process.terminate()
        server.process.wait(60)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--size", type=click.IntRange(3, 5000), default=1000, help="The large class.")
def main(size: int) -> None:
    os.environ["LANGUAGE"] = "en"
    timing.print_machine()
    columns = []
    for count in (10, size):
        with timing.scratch() as folder:
            columns.append(dict(visit(folder, list(map(with_essay, classes.generate(count))))))
    row = timing.table("Page or action", "10 students", f"{size:,}")
    for title in columns[0]:
        row(title, *(f"{column[title] * 1000:,.0f} ms" for column in columns))


if __name__ == "__main__":
    main()
