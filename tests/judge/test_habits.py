"""Ordinary ways to write an exercise and to answer it, each with its right score."""

import textwrap

import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.result import Status
from tests.support import write

BANK = """
class BankError(Exception): pass
class Overdrawn(BankError, ValueError): pass
def take(): raise Overdrawn("funds", 5)
def retry(call):
    try: return call()
    except (Overdrawn, ConnectionError): return "again"
"""
MEAN = "def mean(xs): return sum(xs) / len(xs)\n"
SPREAD = "def spread(xs): return max(xs) - mean(xs)\n"
SWAP = "def swap(xs): xs.reverse()\n"
PAY = "rate = 1\ndef tax(x): return rate * x\ndef bill(x): return x + tax(x)\n"
STOCK = """
stock = []
def add(x): stock.append(x); print(x); return len(stock)
def add_all(xs): print("adding"); return [*map(add, xs)][-1]
"""
HELPERS = """
import json, re
pattern = re.compile("a")
def parse(text): return json.loads(text)
def push(xs, more): xs.extend(more.tolist())
"""
USES = """
import json, numpy as np
def fault(text):
    try: parse(text)
    except json.JSONDecodeError as error: return error.pos
def grown():
    push(xs := [], np.frombuffer(b"a", "u1"))  # a read-only array
    return xs
"""
DRAW = "import matplotlib.pyplot as plt\ndef draw(xs): lines = xs and plt.plot(xs)"

# Settings, the reference solution, and hidden tests that are worth a point each.
CLEAN = "def clean(table, log): table.dropna(inplace=True); table['y'] = 1; log.append(0)\n"
ROWS = """
def rows(xs):
    import collections, pandas
    clean(table := pandas.DataFrame({"x": xs}), log := collections.deque())
    return len(table), list(table), list(log)
"""
TALLY = """
import collections
class Model:
    size = 1
    def __call__(self): pass
model = Model()
def count(xs, seen): seen[0] += 1; return collections.Counter(xs)
def top(xs):
    common = count(xs, seen := collections.defaultdict(int)).most_common(Model.size)
    return common[seen[0] - model.size]
"""
EXERCISES = {
    "bank": (
        "",
        BANK,
        """
        def test_each_base(student):
            for kind in (student.BankError, ValueError):
                with pytest.raises(kind, match="funds") as caught:
                    student.take()
            assert (caught.type, caught.value.args) == (student.Overdrawn, ("funds", 5))
            assert not issubclass(student.BankError, ValueError)

        def test_callbacks(student):
            for kind in (student.Overdrawn, ConnectionResetError):
                def fail(): raise kind("no")
                assert student.retry(fail) == "again"
        """,
    ),
    "patched": (
        "",
        "def pay(): return int(input())\ndef greet(): return input()",
        """
        def test_pay(student, monkeypatch):
            monkeypatch.setattr("builtins.input", lambda prompt="": "5")
            monkeypatch.setattr(student, "greet", lambda: 3)
            assert student.pay() == 5

        def test_greet(student):
            watch(student).type("Ada")
            assert student.greet() == "Ada"
        """,
    ),
    "script": (
        "run_everything = true",
        "print(max(int(input()), 0))",
        """
        def test_positive(student):
            watch(student).type(5)
            assert watch(student).run() == "5\\n"

        def test_negative(student, capsys):
            watch(student).type(-5)
            watch(student).run()
            assert capsys.readouterr().out == "0\\n"
        """,
    ),
    "guarded": (
        "run_everything = true",
        "def word(): return 'hi'\nif __name__ == '__main__': print(word())",
        "def test_main(student, reference): assert watch(student).run() == watch(reference).run()",
    ),
    "mean": ("", MEAN, "def test_a(student): assert student.mean([1, 3]) == 2"),
    "spread": (
        'builds_on = ["mean"]\nnames = ["spread"]',
        MEAN + SPREAD,
        "def test_a(student): assert student.spread([1, 3]) == 1",
    ),
    "twice": (
        'builds_on = ["spread"]\nnames = ["twice"]',
        MEAN + SPREAD + "def twice(xs): return 2 * spread(xs)",
        "def test_a(student): assert student.twice([1, 3]) == 2",
    ),
    "swap": ("", SWAP, "def test_a(student): student.swap([1, 2]); assert watch(student).changed"),
    "last": (
        'builds_on = ["swap"]\nnames = ["last"]',
        SWAP + "def last(xs): return xs[-1]",
        "def test_a(student): assert student.last([1, 2]) == 2",
    ),
    "clean": ("", CLEAN, "def test_a(student): assert student.clean"),
    "rows": (
        'builds_on = ["clean"]\nnames = ["rows"]\nrequires = ["pandas"]',
        CLEAN + ROWS,
        "def test_a(student): assert student.rows([1, None, 2]) == (2, ['x', 'y'], [0])",
    ),
    "tally": (
        'lends = ["count", "Model", "model"]\nnames = ["count", "top", "Model", "model"]',
        TALLY,
        "def test_a(student): assert student.top('abb') == ('b', 2)",
    ),
    "bill": (
        'lends = ["tax"]',
        PAY,
        """
        def test_tax(student): assert watch(student).evaluate("tax(x)", x=2) == 2

        def test_bill(student):
            student.rate = 3
            assert student.bill(2) == 8
        """,
    ),
    "stock": (
        'lends = ["add"]',
        STOCK,
        """
        START = ["a"]

        def test_first(student):
            student.stock = START
            assert student.add_all(["b", "c"]) == 3

        def test_again(student):
            student.stock = START
            assert (student.add_all(["b"]), watch(student).printed) == (2, "adding\\nb\\n")

        def test_key(student): assert watch(student).evaluate("{'add': add_all([1])}['add']") == 1
        """,
    ),
    "helpers": (
        'names = ["pattern", "parse", "push"]',
        HELPERS,
        "def test_a(student): assert student.parse('1') == 1",
    ),
    "uses": (
        'builds_on = ["helpers"]\nnames = ["fault", "grown"]',
        HELPERS + USES,
        """
        def test_fault(student): assert student.fault("[1, x") == 4
        def test_grown(student): assert student.grown() == [97]
        """,
    ),
    "quits": (
        "run_everything = true",
        "def one(): return 1",
        """
        def test_quit(student):
            watch(student).type("q")
            watch(student).run()

        def test_one(student): assert student.one() == 1
        """,
    ),
    "top": (
        'forbidden = ["max"]',
        "def top(xs): return sorted(xs)[-1]",
        "def test_a(student): assert student.top([1, 2]) == 2",
    ),
    "draw": (
        'requires = ["matplotlib"]',
        DRAW,
        """
        def test_a(student):
            student.draw([1, 2])
            assert [len(axes.lines) for axes in watch(student).axes] == [1]

        def test_b(student):
            student.draw([])
            assert watch(student).axes == []
        """,
    ),
}
WRONG_MEAN = "def mean(xs): return 0\n"
ANSWERS = [
    ("bank", BANK, 2),
    ("bank", BANK.replace("BankError, ValueError", "ValueError, BankError"), 2),
    ("bank", BANK.replace("BankError, ValueError", "BankError"), 1),
    ("patched", "import os\ndef pay(): os._exit(0)\ndef greet(): return input()", 1),
    ("script", "max = max(int(input()), 0)\nprint(max)", 2),
    ("script", "n = int(input())\nif n > 0: zero = 0\nprint(n if n > 0 else zero)", 1),
    ("guarded", EXERCISES["guarded"][1], 1),
    ("guarded", "def word(): return 'hi'", 0),
    ("spread", WRONG_MEAN + "def spread(xs, of=mean): return max(xs) - of(xs)", 1),
    ("twice", WRONG_MEAN + SPREAD + "def twice(xs): return 2 * spread(xs)", 1),
    ("last", "def last(xs): swap(xs); return xs[0]", 1),
    ("rows", ROWS, 1),
    ("tally", TALLY.replace("Counter(xs)", "Counter()"), 1),
    ("bill", PAY.replace("rate * x", "0"), 1),
    ("top", "def top(xs): return max(xs)\nmax = top([1, 2])", 0),
    ("top", "max = 9\ndef top(xs): return min(max, __import__('numpy').array(xs).max())", 1),
    ("top", "from functools import *\nmax = partial(sorted)\ndef top(xs): return max(xs)[-1]", 1),
    ("draw", f"{DRAW}; plt.close(); return lines", 2),
    (
        "bank",
        BANK.replace("ValueError): pass", "ValueError):\n def __init__(s, *_): s.error = 1"),
        2,
    ),
    ("uses", USES, 2),
    ("stock", STOCK.replace("len(stock)", "0"), 3),
    ("quits", "import sys\nif sys.stdin.read(): sys.exit()\ndef one(): return 1", 2),
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    files = {"exercises/course.toml": ""}
    for name, (settings, reference, suite) in EXERCISES.items():
        definitions = [line for line in reference.splitlines() if line.startswith("def ")]
        files |= {
            f"exercises/{name}/exercise.toml": f"points = {suite.count('def test_')}\n{settings}",
            f"exercises/{name}/{name}.py": "\n".join(
                f"{d.split(':')[0]}: ..." for d in definitions
            ),
            f"solutions/{name}/{name}.py": reference,
            f"solutions/{name}/test_hidden.py": "import pytest\nfrom grader.testing import watch\n"
            + textwrap.dedent(suite),
        }
    with Engine(load_course(write(tmp_path_factory.mktemp("course"), files)), jobs=1) as engine:
        yield engine


@pytest.mark.parametrize(("exercise", "code", "score"), ANSWERS)
def test_score(engine, exercise, code, score):
    [result] = engine.grade(Job({"work.py": code.encode()}, (exercise,))).exercises
    assert result.status is not Status.GRADER_ERROR, result.notes
    assert result.score == score


def test_the_report_names_only_what_was_lent(engine):
    [result] = engine.grade(Job({"work.py": USES.encode()}, ("uses",))).exercises
    assert "A right `parse`, `push` was lent" in result.notes[0].message["en"]
