"""A small course, a real server for it, and people who use it."""

import itertools
import os
import re
import secrets
import subprocess
import sys

import httpx
import msgspec

from grader.classroom.records import Person
from grader.server.accounts import Account, Accounts, Role
from grader.server.inviting import invite
from grader.server.store import Store
from tests.support import write

RIGHT = "def double(x):\n    return 2 * x\n"
SMALL_ONLY = "def double(x):\n    return 2 * x if x < 100 else 0\n"  # fails only the hidden test
WRONG = "def double(x):\n    return x\n"
QUADRUPLE = "def quadruple(x):\n    return 4 * x\n"
ENDLESS = "def double(x):\n    while True:\n        pass\n"  # cut short by the course's limits

ASSIGNMENTS = {
    "open": "",
    "limited": "attempts = 2",
    "held": 'show_hidden = "on_release"\nexercises = ["double", "quadruple"]\nquizzes = ["terms"]',
    "mixed": 'quizzes = ["terms", "drill"]\ndue = 2099-01-31T23:59:00',
    "quizzed": 'quizzes = ["terms"]',
    "parts": 'exercises = ["double", "quadruple"]\nquizzes = ["terms", "drill"]',
    "best": 'exercises = ["double", "quadruple"]\nquizzes = ["terms", "drill"]\ncounts = "best"',
    "lenient": 'quizzes = ["terms"]\ndue = 2020-01-01',
    "early": "opens = 2098-01-01",
    "over": 'due = 2020-01-01\ncloses = 2020-01-02\nshow_hidden = "after_deadline"',
    "late": 'due = 2020-01-01\nlate = [{ percent = 50 }]\nshow_hidden = "after_deadline"',
    "running": 'due = 2099-01-01\nshow_hidden = "after_deadline"\nattempts = 1',
}
COURSE = {
    "exercises/course.toml": 'title = { en = "Arithmetic", zh = "算术" }\n'
    "limits = { test_seconds = 0.5, exercise_seconds = 2 }\n"
    + "".join(
        f'[assignments.{name}]\ntitle = "{name.title()} work"\ntimezone = "Asia/Shanghai"\n{keys}\n'
        + 'exercises = ["double"]\n' * ("exercises" not in keys)
        for name, keys in ASSIGNMENTS.items()
    ),
    "exercises/double/exercise.toml": 'title = "Doubling"\npoints = 4\nhints = ["Multiply."]',
    "exercises/double/double.py": "def double(x):\n    ...\n",
    "exercises/double/prompt.en.md": "Return twice `x`.",
    "exercises/double/test_public.py": '''
        def test_small(student):
            """A small number is doubled."""
            assert student.double(3) == 6
        ''',
    "solutions/double/double.py": f"# SECRET solution\n{RIGHT}",
    "solutions/double/test_hidden.py": '''
        def test_large(student):
            """A large number is doubled."""
            assert student.double(1000) == 2000
        ''',
    "exercises/quadruple/exercise.toml": 'points = 1\nbuilds_on = ["double"]',
    "exercises/quadruple/quadruple.py": "def quadruple(x):\n    ...\n",
    "exercises/quadruple/prompt.en.md": "Return four times `x`.",
    "exercises/quadruple/test_public.py": """
        def test_large(student):
            assert student.quadruple(100) == 400
        """,
    "solutions/quadruple/quadruple.py": "def quadruple(x):\n    return 4 * x\n",
    "exercises/terms/quiz.toml": """
        title = "Terms"
        [[questions]]
        id = "even"
        type = "true_false"
        prompt = "Is $2x$ even for every whole $x$?"
        [[questions]]
        id = "twice"
        type = "number"
        prompt = "What is twice {{a}}?"
        parameters = { a = { min = 100, max = 99999 } }
        [[questions]]
        id = "why"
        type = "essay"
        points = 2
        prompt = "Why is doubling useful?"
        """,
    "solutions/terms/key.toml": """
        questions = [
            { id = "even", answer = true, explanation = "SECRET reason" },
            { id = "twice", answer = "2 * a" },
            { id = "why", explanation = "SECRET rubric: any use will do." },
        ]
        """,
    "exercises/drill/quiz.toml": """
        title = "Drill"
        mode = "practice"
        [[questions]]
        id = "one"
        type = "single"
        prompt = "Which is even?"
        hints = ["Halve it."]
        options = { two = "Two", three = "Three" }
        [[questions]]
        id = "some"
        type = "multiple"
        prompt = "Which are odd?"
        options = { five = "Five", six = "Six", seven = "Seven" }
        [[questions]]
        id = "order"
        type = "ordering"
        prompt = "Smallest first."
        options = { low = "Low", high = "High" }
        [[questions]]
        id = "pairs"
        type = "matching"
        prompt = "Match each with its double."
        options = { items = "One", four = "Four" }
        targets = { pair = "Pair", eight = "Eight" }
        """,
    "solutions/drill/key.toml": """
        questions = [
            { id = "one", answer = "two", why = { three = "Three leaves a remainder." } },
            { id = "some", answer = ["five", "seven"] },
            { id = "order", answer = ["low", "high"] },
            { id = "pairs", answer = { items = "pair", four = "eight" } },
        ]
        """,
}


class Server:
    def __init__(self, folder):
        self.course, self.out = write(folder / "course", COURSE), folder / "out"
        self.log = folder / "log"
        self.url, self._numbers = "http://127.0.0.1:0", itertools.count(1)
        with Store(self.out) as store:
            store.release("mixed", released=True)

    def start(self):
        port = self.url.rpartition(":")[2]
        command = [sys.executable, "-P", "-m", "grader", "serve", "--port", port, "--jobs", "2"]
        with self.log.open("a", encoding="utf-8") as log:
            self.process = subprocess.Popen(
                [*command, "--out", self.out, "--course", self.course],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env={**os.environ, "LANGUAGE": "en"},
            )
        with self.process.stdout as output:
            address = re.search(r"http://\S+", output.readline())
        assert address, self.log.read_text(encoding="utf-8")
        self.url = address[0]
        return self

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def user(self, role=Role.STUDENT, name=None):
        name = name or f"{role[0]}{next(self._numbers):03}"
        people, staff = ([Person(id=name)], []) if role is Role.STUDENT else ([], [name])
        with Store(self.out) as store:
            tokens, _ = invite(Accounts(store), people, staff, (), ())
        return User(self.url, name, tokens[Account(role, name)])


class User:
    """Signed in on first use of a page; `hand_in` and `result` use the token instead."""

    def __init__(self, url, name="", token=""):
        self.name, self.token, self.csrf = name, token, ""
        self.link = f"{url}/signin#{token}"
        self.http = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=60)
        self.bearer = {"Authorization": f"Bearer {token}"} if token else {}

    def sign_in(self):
        if self.token and not self.csrf:
            page = self.http.post("/signin", data={"token": self.token}, follow_redirects=True)
            self.csrf = re.search(r'name="csrf" value="(\w+)"', page.text)[1]
        return self

    def get(self, path, **options):
        return self.sign_in().http.get(path, **options)

    def post(self, path, data=None, **options):
        return self.sign_in().http.post(path, data={"csrf": self.csrf, **(data or {})}, **options)

    def hand_in(self, work, assignment="open", key=None):
        files = {"work.py": work.encode()} if isinstance(work, str) else work
        upload = {"files": files, "assignment": assignment, "key": key or secrets.token_hex(8)}
        body = msgspec.msgpack.encode(upload)
        return self.http.post("/api/1/attempts", content=body, headers=self.bearer)

    def result(self, number):
        for _ in range(10):
            reply = self.http.get(f"/api/1/attempts/{number}", headers=self.bearer).json()
            if reply["result"]:
                return reply
        raise AssertionError("no result")

    def grade(self, work, assignment="open"):
        return self.result(number_of(self.hand_in(work, assignment)))


def number_of(response):
    assert response.status_code in (202, 303), response.text
    if response.status_code == 303:
        return int(response.headers["location"].rpartition("/")[2])
    return response.json()["receipt"]["attempt"]


def score_of(reply):
    items = reply["result"].get("exercises", ())
    return sum(float(test["score"]) for item in items for test in item.get("tests", ()))


def text_of(response):
    """A page's words, without its style and script."""
    body = re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", response.text)
    return " ".join(body.split())
