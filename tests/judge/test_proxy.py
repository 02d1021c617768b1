"""What authors can ask of student code, as a suite that a right program must pass whole."""

import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.result import dump_result
from tests.support import write

PROGRAM = """
import collections
import dataclasses
import sys
import warnings
import numpy as np
import pandas as pd

rate = 3

def echo(*arguments, **keywords): return arguments, keywords
def scaled(x): return rate * x
def countdown(n): yield from range(n, 0, -1)
def apply(function, x): return function(x)
def keep(function): global kept; kept = function
def use_kept(): return kept(1)
def fail(kind): raise {"key": KeyError, "own": Refusal}[kind]("no")
def greet(): print("Hello,", input())
def sort(items): items.sort()
def save(text): open("out.txt", "w").write(text)
def totals(frame): return frame.groupby("k", as_index=False).sum()
def point(): return collections.namedtuple("Point", "x y")(1, 2)

def guarded(function):
    try:
        function()
    except ZeroDivisionError:
        return "caught"

def draw():
    import matplotlib.pyplot as plt
    plt.plot([1, 2], [3, 4], label="line")
    plt.scatter([5], [6])
    plt.bar([7], [8])
    plt.xlabel("x")
    plt.legend()
    plt.show()

def read(path): return open(path).read()
def write(path): path.write_text("written")
def keys(table): return table.keys(), table.items()
def roll(rng): return rng.integers(100)
def old(): warnings.warn("too old", DeprecationWarning)
def give_up(): print("usage", file=sys.stderr); sys.exit(2)
async def later(x): return x

class Refusal(ValueError):
    def __init__(self, reason): self.reason = reason

class Other(ValueError): pass

@dataclasses.dataclass(order=True)
class Money:
    cents: int
    def __enter__(self): return self
    def __exit__(self, *_): self.cents = 0; return True

class Stack(list):
    def push(self, item):
        self.append(item)
        return self
"""
SUITE = """
import asyncio
import numpy as np
import pandas as pd
import pytest
from grader.testing import watch

@pytest.fixture(params=["student", "reference"])
def program(request):
    return request.getfixturevalue(request.param)

def test_values(program):
    given = (1, 2.5, "é", None, [1, (2,)], {1: {2}}, 10**30)
    assert program.echo(*given, key=b"x") == (given, {"key": b"x"})
    np.testing.assert_array_equal(program.scaled(np.eye(2)), 3 * np.eye(2), strict=True)
    assert program.point().y == 2

def test_tables(program):
    totals = program.totals(pd.DataFrame({"k": ["a", "a"], "n": [1, 2]}))
    pd.testing.assert_frame_equal(totals, pd.DataFrame({"k": ["a"], "n": [3]}))

def test_setting_a_variable(program):
    program.rate = 5
    program.extra = 1
    assert program.scaled(2) == 10

def test_variables_are_restored(program):
    assert program.rate == 3
    assert not hasattr(program, "extra")

def test_objects(program):
    stack = program.Stack()
    assert stack.push(1) is stack
    stack.label = "s"
    assert (len(stack), stack[0], list(stack), stack.label) == (1, 1, [1], "s")
    assert "builtins.list" in watch(program).classes(stack)

def test_generators(program):
    numbers = program.countdown(3)
    assert (next(numbers), list(numbers)) == (3, [2, 1])

def test_callbacks(program):
    assert program.apply(lambda x: program.scaled(x) + 1, 2) == 7
    assert program.guarded(lambda: 1 / 0) == "caught"
    program.keep(abs)

def test_callbacks_expire(program):
    with pytest.raises(RuntimeError, match="earlier test"):
        program.apply(lambda _: program.use_kept(), 0)

def test_exceptions(program):
    with pytest.raises(LookupError):
        program.fail("key")
    with pytest.raises(ValueError, match="no"):
        program.fail("own")

def test_own_exception_classes(program):
    with pytest.raises(program.Refusal) as caught:
        program.fail("own")
    assert caught.value.reason == "no"
    assert not isinstance(caught.value, program.Other)
    with pytest.raises(KeyError, match="^'no'$"):
        program.fail("key")

def test_own_classes(program):
    one, same = program.Money(1), program.Money(1)
    assert isinstance(one, program.Money) and not isinstance(one, program.Stack)
    assert not isinstance(1, program.Money)
    assert watch(program).evaluate("a == b and not a < b", a=one, b=same) is True
    assert one.__eq__(same) is False
    with pytest.raises(TypeError, match="evaluate"):
        one != same
    with pytest.raises(ZeroDivisionError), one:
        1 / 0
    assert one.cents == 0

def test_dict_views(program):
    assert program.keys({"a": 1}) == ({"a"}, {("a", 1)})

def test_coroutines(program):
    assert asyncio.run(program.later(3)) == 3

def test_warnings(program):
    with pytest.warns(DeprecationWarning, match="too old"):
        program.old()

def test_exit_and_stderr(program, capsys):
    with pytest.raises(SystemExit) as caught:
        program.give_up()
    assert (caught.value.code, capsys.readouterr().err) == (2, "usage\\n")

def test_monkeypatch(program, monkeypatch):
    monkeypatch.setattr(program, "rate", 7)
    monkeypatch.setattr("builtins.input", lambda *_: "Ada")
    program.greet()
    assert (watch(program).printed, program.scaled(1)) == ("Hello, Ada\\n", 7)
    monkeypatch.undo()
    assert program.rate == 3

def test_tmp_path(program, tmp_path):
    program.write(tmp_path / "a")
    assert (tmp_path / "a").read_text() == program.read(str(tmp_path / "a")) == "written"

def test_other_objects_are_copied(program, rng):
    assert program.roll(rng) == rng.integers(100)

def test_typing_and_printing(program):
    watch(program).type("Ada")
    program.greet()
    assert watch(program).printed == "Hello, Ada\\n"

def test_capsys_hears_either_program(program, capsys):
    watch(program).type("Ada")
    program.greet()
    assert capsys.readouterr().out == "Hello, Ada\\n"

@pytest.mark.parametrize("code, kind", [
    ("__import__('json').loads('{')", __import__("json").JSONDecodeError),
    ("np.linalg.inv(np.zeros((2, 2)))", np.linalg.LinAlgError),
    ("__import__('decimal').Decimal('x')", __import__("decimal").InvalidOperation),
    ("bytes([255]).decode()", UnicodeDecodeError),
    ("open('.')", IsADirectoryError),
])
def test_library_exceptions(program, code, kind):
    with pytest.raises(kind):
        watch(program).evaluate(code)

def test_errno(program):
    with pytest.raises(FileNotFoundError) as caught:
        program.read("absent")
    assert (caught.value.errno, caught.value.filename) == (2, "absent")

def test_changed_arguments(program):
    items = [2, 1]
    program.sort(items)
    assert (items, watch(program).changed, watch(program).arguments) == ([2, 1], True, [[1, 2]])
    program.sort([1, 2])
    assert not watch(program).changed

def test_files(program):
    program.save("kept")
    assert watch(program).file("out.txt") == b"kept"

def test_figures(program):
    program.draw()
    (axes,) = watch(program).axes
    assert (axes.x_label, axes.legend) == ("x", ["line"])
    assert [s.y.tolist() for s in axes.lines + axes.points + axes.bars] == [[3, 4], [6], [8]]
"""


@pytest.mark.parametrize("spawn", ["0", "1"])
def test_a_right_program_passes_every_kind_of_test(tmp_path, monkeypatch, spawn):
    monkeypatch.setenv("FAIRGRADE_SPAWN", spawn)
    course = {
        "exercises/course.toml": "",
        "exercises/e/exercise.toml": f"points = {SUITE.count('def test_')}\nrun_everything = true",
        "exercises/e/e.py": "def echo(): ...",
        "exercises/e/test_public.py": SUITE,
        "solutions/e/e.py": PROGRAM,
    }
    with Engine(load_course(write(tmp_path, course)), jobs=1, sandbox=None) as engine:
        result = engine.grade(Job({"e.py": PROGRAM.encode()}))
    assert result.score == result.max_score == 25, dump_result(result)
