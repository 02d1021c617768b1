"""Which statements a program holds, and which alternatives follow it."""

import textwrap

import pytest

from grader.extract.model import Needs
from grader.extract.reading import read_submission
from grader.extract.work import Work
from grader.language import localize
from tests.support import notebook

STUB = 'def f(x, y):\n    """Add."""\n    raise NotImplementedError\n'
NEEDS = Needs(("f",), STUB)
F = "def f(x, y): return x + y"


def work(*cells, **scripts):
    files = {"a.ipynb": notebook(*cells)} if cells else {}
    files |= {
        f"{name.replace('__', '/')}.py": textwrap.dedent(text).encode()
        for name, text in scripts.items()
    }
    return Work(read_submission(files))


def programs(*cells, needs=NEEDS, **scripts):
    return list(work(*cells, **scripts).programs(needs))


def sources(program):
    return [statement.source for statement in program.statements]


def words(notes):
    return [(n.where.cell, n.where.line, localize(n.message, "en")) for n in notes]


def test_only_what_the_answer_needs_is_run_and_the_rest_is_listed():
    (program,) = programs(
        "%matplotlib inline\nimport math, os\nimport pandas as pd",
        "x = pd.read_csv('absent.csv')\nwhile True: pass",
        "SCALE = 2\ndef helper(x): return math.sqrt(x) * SCALE",
        "def f(x, y): return helper(x)\nprint(f(1, 2))",
    )
    assert sources(program) == [
        "import math, os",
        "SCALE = 2",
        "def helper(x): return math.sqrt(x) * SCALE",
        "def f(x, y): return helper(x)",
    ]
    assert [(s.cell, s.line) for s in program.skipped] == [(1, 3), (2, 1), (2, 2), (4, 2)]
    assert [(c.cell, c.first_line) for c in program.code] == [(1, 2), (3, 1), (4, 1)]


@pytest.mark.parametrize(
    "other",
    [
        "import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 9\nplt.plot([f(1, 2)])",
        "for x in range(9): print(f(x, x))",
        "import warnings\nwarnings.filterwarnings('ignore')",
        "print 'old'",
        "!pip install pandas",
        "from grader.notebook import check\ncheck('exercise1')",
    ],
)
def test_a_pure_answer_has_no_alternative(other):
    assert len(programs("import numpy as np", "def f(x, y): return np.add(x, y)", other)) == 1


@pytest.mark.parametrize(
    "cells",
    [
        ["d = []", "def f(x, y): return d", "e = d\ne.append(1)"],
        ["d = []", "def f(x, y): return d", "def fill(a): a.append(1)\nfill(d)"],
        ["k = 1", "def f(x, y): return k", "globals()['k'] = 2"],
        ["k = 1", "def f(x, y): return k", "import __main__ as m\nm.k = 2"],
        ["def f(x, y, seen=[]): seen.append(x); return seen", "f(1, 2)"],
        ["def f(x, y): return f.k", "g = f\ng.k = 1"],
        ["def f(x, y): return open('k').read()", "print(1, file=open('k', 'w'))"],
        ["import xml", "def f(x, y): return xml.dom", "from xml.dom import Node"],
        ["import xml", "def f(x, y): return xml.dom", "import xml.dom as dom"],
        ["def f(x, y): return 1", "def f(x, y: absent): return 2"],
        ["e = 1", "def f(x, y): return e", "from math import *"],
        ["import math", "def f(x, y): return math.k", "m = math\nvars(m)['k'] = 1"],
        ["import os", "def f(x, y): return os.environ['K']", "e = os.environ\ne['K'] = '1'"],
    ],
)
def test_the_baseline_follows_a_slice_that_may_differ(cells):
    first, *_, last = programs(*cells)
    assert not first.is_everything
    assert last.is_everything


def test_the_baseline_leaves_out_what_cannot_reach_the_answer():
    related = ["d = [1]", "def f(x, y): return d", "def show(): print(d)", "e = d", "show()"]
    _, last = programs(*related, "import time", "for _ in range(60): time.sleep(1)")
    assert (sources(last), last.skipped_count) == (related, 2)


def test_jupyters_reading_answers_for_a_definition_that_may_be_left_standing():
    *_, last = programs("from numpy import median as f", f"1 / 0\n{F}")
    assert "numpy.median" in last.uses


def test_the_last_definition_wins_and_both_places_are_named():
    (program,) = programs("def f(x, y): return 0", "z = 1\n" + F)
    assert sources(program) == [F]
    ((cell, line, message),) = words(program.notes)
    assert (cell, line) == (2, 2)
    assert "cell 2, line 2" in message and "cell 1, line 1" in message


@pytest.mark.parametrize(
    "accident",
    [
        STUB,
        "def f(x, y):\n    pass",
        "f = f(1, 2)",
        "f, g = 1, 2",
        "for f in [1]: pass",
        "del f",
        "from operator import sub as f",
    ],
)
def test_an_accident_after_the_answer_is_set_aside(accident):
    first, *_, last = programs(F, accident)
    assert sources(first) == [F]
    assert [note[:2] for note in words(first.notes)] == [(2, 1)]
    assert sources(last)[-1] == accident.strip()


def test_a_library_star_does_not_replace_the_answer_unnoticed():
    own = "def median(x): return len(x)"
    first, last = programs(own, "from numpy import *", needs=Needs(("median",), ""))
    assert sources(first)[-1] == own
    assert ("numpy.median" in first.uses, "numpy.median" in last.uses) == (False, True)


def test_a_wrapper_is_no_accident():
    cells = ["from functools import cache", F, "f = cache(f)"]
    assert sources(programs(*cells)[0]) == cells


def test_a_rebound_variable_is_pointed_out():
    needs = Needs(("total",), "total = None\n")
    program = programs("total = 1", "total = 2", "total += 1", "total = None", needs=needs)[0]
    assert sources(program) == ["total = 2", "total += 1"]
    assert "more than once" in words(program.notes)[0][2]


def test_names_are_bound_before_they_are_read():
    cells = ["d = make()", "def f(x, y): return d", "def make(): return math.pi", "import math"]
    assert sources(programs(*cells)[0]) == [cells[2], cells[3], cells[0], cells[1]]


def test_a_main_block_gives_only_what_is_needed():
    script = """\
        def f(x, y): return k
        if __name__ == "__main__":
            name = input()
            k = 3
        """
    statement = programs(a=script)[0].statements[-1]
    assert (statement.line, statement.source) == (3, "if True:\n    k = 3")


def test_a_sibling_is_trimmed_with_its_lines_in_place():
    helpers = "import math; input()\nprint 'x'\n\ndef g(x):\n    return math.e\nwhile True: pass\n"
    for cells in (
        ["from helpers import g", "def f(x, y): return g(x)"],
        ["from helpers import *", "def f(x, y): return g(x)"],
        ["import helpers as h", "def f(x, y): return h.g(x)"],
        ["def f(x, y):\n    import helpers\n    return helpers.g(x)"],
    ):
        program = programs(*cells, helpers=helpers)[0]
        assert program.files == {"helpers.py": b"import math\n\n\ndef g(x):\n    return math.e\n"}
        assert program.uses == {"math.e"}


def test_a_blank_stub_is_not_run_beside_a_real_answer():
    (program,) = programs(F, exercise=STUB)
    assert program.statements[0].cell.file == "a.ipynb"
    assert work(exercise=STUB).defines(NEEDS)
    assert not work("g = 1  # f").defines(NEEDS)


def test_each_different_document_is_offered_once():
    assert len(programs(F, copy=F, other="def f(x, y): return 0")) == 2


def test_a_whole_script_exercise_gets_every_statement():
    (program,) = programs(a="x = input()\nprint(sorted(x))", needs=Needs((), "", True))
    assert sources(program) == ["x = input()", "print(sorted(x))"]
    assert "sorted" in program.uses


@pytest.mark.parametrize(
    "cells",
    [
        ["import numpy as np", "def f(x, y): return np.median(x)"],
        ["from numpy import median as m", "def g(x): return m(x)", "f = lambda x, y: g(x)"],
        ["from numpy import median as f"],
        ["from numpy import *\nfrom math import *", "def f(x, y): return median(x)"],
        ["%pylab inline", "def f(x, y): return median(x)"],
        ["import numpy\nn = numpy\nm = n.median", "def f(x, y): return m(x)"],
        ["def f(x, y):\n    import numpy as n\n    m = n\n    return m.median(x)"],
        ["def f(x, y): return getattr(__import__('numpy'), 'median')(x)"],
        ["import importlib", "def f(x, y): return importlib.import_module('numpy').median(x)"],
        ["import numpy", "def f(x, y): return eval('numpy.median(x)')"],
        ["from helpers import median", "def f(x, y): return median(x)"],
        ["from helpers import *", "def f(x, y): return median(x)"],
    ],
)
def test_uses_sees_through_every_spelling(cells):
    for program in programs(*cells, "exec(other)", helpers="from numpy import median"):
        assert "numpy.median" in program.uses


@pytest.mark.parametrize(
    "check",
    [
        "from sklearn.metrics import r2_score\nassert f(1, 2) == r2_score(1, 2)",
        "from sklearn.metrics import *\nprint(sorted([f(1, 2)]))",
        "import sklearn\ndef f(x, y): return sklearn.metrics.r2_score(x, y)",
        "import sklearn\nd = sklearn.datasets.load_iris()",
    ],
)
def test_uses_leaves_out_what_the_answer_does_not_reach(check):
    cells = [
        check,
        "from math import *\nd = d or []",
        "def f(x, sorted): return sqrt(len(d)) + sorted",
    ]
    for program in programs(*cells, needs=Needs(("f",), f"d = []\n{STUB}")):
        # Jupyter's reading answers for earlier definitions too.
        assert program.uses == {"math.sqrt", "len"} or "Jupyter" in repr(program.notes)


@pytest.mark.parametrize(
    ("header", "changed"),
    [("x", True), ("y, x", True), ("x, y, z", True), ("a, b", False), ("x, y, z=1", False)],
)
def test_changed_parameters_get_a_note(header, changed):
    notes = words(programs(f"def f({header}): return 1")[0].notes)
    assert ["`f(x, y)`" in note[2] for note in notes] == [True] * changed


@pytest.mark.parametrize(
    ("cell", "line", "expected"),
    [
        ("def Get_Predict(x): return x", 1, "you wrote `Get_Predict`"),
        ("k = 1\ndef get_perdict(x): return x", 2, "you wrote `get_perdict`"),
        ("def get_prеdict(x): return x", 1, "cyrillic small letter ie"),
        ("k = 1\n# def get_predict(x):\n#     return x", 2, "commented out"),
        ("'''\ndef get_predict(x):\n    return x\n'''", 2, "inside a string"),
        ("%%bash\ndef get_predict(x):\n    return x", 2, "`%%bash`"),
        ("def main():\n    def get_predict(x): return x", 2, "inside a function"),
        ("get_predict(x):\n    return x", 1, "syntax error"),
    ],
)
@pytest.mark.parametrize("stub", ["", "def get_predict(x): pass"])
def test_a_near_miss_is_explained(cell, line, expected, stub):
    needs = Needs(("get_predict",), "def get_predict(x): pass")
    ((*place, message),) = words(work(stub, cell).explain_absence(needs))
    assert place == [2, line]
    assert expected in message


def test_literal_calls():
    cells = ["answer('q', 1/4, n=[1])", "quiz.answer(\n'r', x)", "answer('s'，1)", "print(answer)"]
    assert [
        (where.cell, where.text, *rest) for where, *rest in work(*cells).literal_calls("answer")
    ] == [(1, cells[0], ("q", 0.25), {"n": [1]}), (2, cells[1], None, {}), (3, cells[2], None, {})]


def test_long_chains_and_deep_expressions_do_not_overflow():
    chain = [f"v{n} = v{n + 1} + 1" for n in range(1500)]
    deep = ["s = " + "+".join(["1"] * 1500), "t = " + "(" * 999 + ")" * 999, "-" * 99_999 + "1"]
    program = programs(*chain, "v1500 = s", *deep, "def f(x, y): return v0")[0]
    assert sources(program)[:3] == [deep[0], "v1500 = s", chain[-1]]
