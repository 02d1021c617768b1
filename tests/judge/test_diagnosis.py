import numpy as np
import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.judge.comparing import plain
from grader.judge.examples import Outcome
from grader.judge.patterns import general_pattern
from grader.result import Status
from tests.support import solution, write

COST = """
def cal_cost(a, b):
    return round(sum((get_predict(x, a, b) - y) ** 2 for x, y in data) / (2 * len(data)), 2)
"""
RATES = """
def precision(pred, real):
    tp, fp, fn = confusion_counts(pred, real)
    return tp / (tp + fp) if tp + fp else 0.0
def recall(pred, real):
    tp, fp, fn = confusion_counts(pred, real)
    return tp / (tp + fn) if tp + fn else 0.0
"""
RIGHT = [np.array([1.234, 2.5]), np.array([3.111, -4.777])]
PATTERNS = {
    "returns_none": lambda right: Outcome(None),
    "prints_result": lambda right: Outcome(None, printed="1"),
    "wrong_sign": lambda right: outcome(-right),
    "constant_factor": lambda right: outcome(right / 3),
    "wrong_shape": lambda right: outcome(right.reshape(-1, 1)),
    "wrong_type": lambda right: outcome(str(right)),
    "rounding": lambda right: outcome(right.round(1)),
    "changes_arguments": lambda right: Outcome(right, plain(right), changed=True),
    None: lambda right: outcome(right + 1),
}


def outcome(value):
    return Outcome(value, plain(value))


def marked(engine, exercise, code):
    return engine.grade(Job({"work.py": code.encode()}, (exercise,))).exercises[0]


@pytest.mark.parametrize("name", PATTERNS)
def test_general_patterns(name):
    found = general_pattern([*map(PATTERNS[name], RIGHT)], [*map(outcome, RIGHT)])
    assert (found and found.mistake) == name


def test_a_right_answer_gets_no_diagnosis(bundled):
    result = marked(bundled, "exercise3", solution("exercise3"))
    assert (result.score, result.diagnosis, result.counterexample) == (10, None, None)


def test_the_counterexample_can_be_pasted_and_is_repeatable(bundled):
    code = "def get_predict(x, a, b): return a + b * abs(x)"
    first, second = (marked(bundled, "exercise1", code) for _ in range(2))
    *setup, call = first.counterexample.call.split("\n")
    wrong, right = {}, {}
    exec("\n".join([code, *setup]), wrong)
    exec("\n".join([solution("exercise1"), *setup]), right)
    assert repr(eval(call, wrong)) == first.counterexample.actual
    assert repr(eval(call, right)) == first.counterexample.expected
    assert first == second


def test_wrong_answers_that_behave_alike_are_grouped(bundled):
    bodies = ("a + b * x + 1", "1 + x * b + a", "a + b * x + 2")
    one, same, other = (
        marked(bundled, "exercise1", f"def get_predict(x, a, b): return {body}").behaviour
        for body in bodies
    )
    assert one == same != other


@pytest.mark.parametrize("helper", ["", "def get_predict(x, a, b): return b * x"])
def test_an_earlier_exercises_error_costs_marks_once(bundled, helper):
    result = marked(bundled, "exercise2", helper + COST)
    assert result.score == 10
    assert "`get_predict` was lent" in result.notes[0].message["en"]


def test_a_wrong_helper_costs_only_its_own_tests(bundled):
    result = marked(bundled, "exercise4", "def confusion_counts(p, r): return 1, 1, 1" + RATES)
    failed = [test.title["en"] for test in result.tests if not test.passed]
    assert failed
    assert all("`confusion_counts`" in title for title in failed)


def test_a_loan_that_is_never_called_is_not_mentioned(bundled):
    assert marked(bundled, "exercise2", "def cal_cost(a, b): return 1").notes == ()


def test_a_syntax_error_in_the_answer_is_the_students(bundled):
    result = marked(bundled, "exercise5", "def entropy(labels)：\n    return 1")
    assert (result.status, result.errors[0].kind) == (Status.FAILED, "SyntaxError")


def test_a_near_miss_is_named_beside_the_exercises_that_were_found(bundled):
    code = solution("exercise1") + "\ndef Entropy(labels): return 1"
    result = bundled.grade(Job({"work.py": code.encode()}))
    assert [exercise.id for exercise in result.exercises] == ["exercise1"]
    assert "Entropy" in result.notes[0].message["en"]


@pytest.mark.parametrize(
    ("exercise", "code", "mistake"),
    [
        ("exercise1", "def get_predict(x, a, b): return float(b * x)", "no_intercept"),
        ("exercise1", "def get_predict(x, a, b): print('%.2f' % (a + b * x))", "prints_result"),
        (
            "exercise4",
            "def confusion_counts(p, r): return tuple(map([*zip(p, r)].count, PAIRS))\n"
            "PAIRS = (1, 1), (1, 0), (0, 1)\n"
            "def precision(p, r): return confusion_counts(p, r)[0] / sum(r)\n"
            "def recall(p, r): return confusion_counts(p, r)[0] / sum(p)",
            "precision_recall_swapped",
        ),
        ("exercise3", "def outlierCleaner(p, a, n): return 1 if p > n else 0", None),
        ("exercise3", "def outlierCleaner(p, a, n): return [*zip(a, n, p - n)]", None),
        ("exercise5", "import math\ndef entropy(v): return -sum(map(math.log2, v))", None),
        ("exercise11", "class GaussianBayes:\n    def fit(s, X, y): return s.typo", None),
    ],
)
def test_a_crash_neither_hides_a_mistake_nor_suggests_one(bundled, exercise, code, mistake):
    diagnosis = marked(bundled, exercise, code).diagnosis
    assert (diagnosis and diagnosis.mistake) == mistake


@pytest.mark.parametrize(
    "hook",
    [
        "def observe(watched, value): return value.real",
        "def observe(watched, value): return watched.file('out.txt')",
        "def observe(watched, value): return value == 1 or open('absent')",
        "def picture(example, actual, expected):\n    for _ in range(10**10): pass",
    ],
)
def test_an_answer_that_cannot_be_explained_keeps_its_marks(tmp_path, hook):
    files = {
        "exercises/course.toml": "",
        "exercises/one/exercise.toml": "points = 2",
        "exercises/one/one.py": "def one(): ...",
        "exercises/one/test_public.py": "def test_runs(student): student.one()",
        "solutions/one/one.py": "def one(): return open('out.txt', 'wb', 0).write(b'x')",
        "solutions/one/test_hidden.py": "def test_one(student): assert student.one() == 1",
        "solutions/one/examples.py": "from grader.testing import Example\n"
        f"def examples(rng): yield Example('one')\n{hook}",
    }
    with Engine(load_course(write(tmp_path, files)), jobs=1) as engine:
        result = marked(engine, "one", "def one(): return 'one'")
    assert (result.status, result.score) == (Status.FAILED, 1)
