"""A small course with a question of every type, and marking without a sandbox."""

import json

from grader.course import load_course
from grader.extract.model import SAVED_ANSWER
from grader.extract.reading import read_submission
from grader.extract.work import Work
from grader.quiz.marking import mark_quiz
from grader.quiz.paper import Paper
from grader.quiz.saving import answer_code, opening_code
from tests.support import notebook, write

QUIZ = """
title = "Sample"
mode = "MODE"

[[questions]]
id = "planet"
type = "single"
prompt = "Which is largest? ![Planets](planets.svg)"
hints = ["It is a gas giant."]
options = { earth = "Earth", jupiter = "Jupiter", mars = "Mars", venus = "Venus" }  # COMMENT

[[questions]]
id = "primes"
type = "multiple"
prompt = "Which are prime?"
points = 2
options = { five = "5", four = "4", nine = "9", seven = "7", six = "6" }

[[questions]]
id = "round"
type = "true_false"
prompt = "The Earth is round."

[[questions]]
id = "product"
type = "number"
prompt = "What is {{a}} times {{b}}?"
parameters = { a = { min = 11, max = 999 }, b = [0.5, 1.5, 2.5] }

[[questions]]
id = "keyword"
type = "text"
prompt = { en = "Which keyword makes a function?", zh = "哪个关键字定义函数？" }

[[questions]]
id = "square"
type = "expression"
prompt = "What is the area of a square with the side $x + {{a}}$?"
variables = ["x"]
parameters.a = [2, 3]

[[questions]]
id = "sizes"
type = "ordering"
prompt = "Smallest first."
options = { cat = "Cat", horse = "Horse", mouse = "Mouse" }

[[questions]]
id = "capitals"
type = "matching"
prompt = "Match them."
options = { chile = "Chile", peru = "Peru" }
targets = { lima = "Lima", quito = "Quito", santiago = "Santiago" }

[[questions]]
id = "opinion"
type = "essay"
prompt = "Discuss."
"""
KEY = """
questions = [
  { id = "planet", answer = "jupiter", explanation = "SECRET big", why.mars = "SECRET small" },
  { id = "primes", answer = ["five", "seven"], why.six = "SECRET even" },
  { id = "round", answer = true },
  { id = "product", answer = "a * b", tolerance = 0.1, why."a + b" = "SECRET sum" },
  { id = "keyword", answer = ["def", "lambda"] },
  { id = "square", answer = "(x + a)^2" },
  { id = "sizes", answer = ["mouse", "cat", "horse"] },
  { id = "capitals", answer = { chile = "santiago", peru = "lima" } },
  { id = "opinion", explanation = "SECRET rubric" },
]
"""


def make_course(folder, mode="graded", quiz=QUIZ, key=KEY):
    files = {"exercises/course.toml": "", "exercises/sample/quiz.toml": quiz.replace("MODE", mode)}
    if "planets.svg" in quiz:
        files["exercises/sample/planets.svg"] = "<svg/>"
    return load_course(write(folder, files | ({"solutions/sample/key.toml": key} if key else {})))


def right_answers(course, student):
    """Worth 9 of the 10 points, with no essay."""
    views = Paper(course, "sample", student).questions
    a, b = views["product"].values.values()
    side = views["square"].values["a"]
    return {
        "planet": "jupiter",
        "primes": ["seven", "five"],
        "round": True,
        "product": a * b,
        "keyword": "def",
        "square": f"x² + {2 * side}x + {side**2}",
        "sizes": ["mouse", "cat", "horse"],
        "capitals": {"chile": "santiago", "peru": "lima"},
    }


def script(answers, student=None, quiz="sample"):
    opening = "" if student is None else opening_code(student)
    return (opening + "".join(answer_code(quiz, *pair) for pair in answers.items())).encode()


def with_outputs(payloads, *sources):
    book = json.loads(notebook("ask()", *sources))
    book["cells"][0]["outputs"] = [
        {"output_type": "display_data", "metadata": {}, "data": {SAVED_ANSWER: payload}}
        for payload in payloads
    ]
    return json.dumps(book).encode()


def mark(course, content, student=None, quiz="sample"):
    submission = read_submission({"a.ipynb" if content.startswith(b"{") else "a.py": content})
    return mark_quiz(course, quiz, submission, Work(submission), student)


def notes(result):
    return " ".join(note.message["en"] for note in result.notes)
