"""Cells to statements: IPython's syntax, recovery from syntax errors, and true line numbers."""

import ast
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.extract.advice import advise
from grader.extract.model import Cell, Needs
from grader.extract.parsing import parse_cell
from grader.extract.reading import read_submission
from grader.extract.work import Work
from grader.language import localize
from grader.result import Error
from tests.support import ROOT, notebook

F = "def f(x):\n    return x"
BROKEN = [
    "print 'old'",
    "x = (1,",
    "x = [1, 2))",
    "s = 'open",
    "def g(x)\n    return x",
    "def g(x):\nreturn x",
    "def g（x）：\n    return x",
    "for i in range(3):",
    "k = 1\n    j = 2",
    "Now I test it's output",
    "else:\n    pass",
    "@",
]
SOUND = [
    F,
    "@d(\n1)\n# why\n@e\nclass C:\n\n    k = 1\n# aside\n    j = 2",
    "if a:\n    b = 1\nelse:\n    b = 2",
    "t = '''\ndef no():\n%not magic\n'''",
    "r = (5\n% 2\n!= 0)",
    "d = [\n(1, 2),\n]",
    "n = 1 + \\\n2",
    "é = '中文'",
]
PASSED_OVER = ["%matplotlib inline", "!echo it's (", "%pip install \\\n  x", "np.sum?", "", "# a?"]


def statements(source, number=1):
    return [parsed.statement for parsed in parse_cell(Cell("a", number, source))]


def runnable(source, number=1):
    return [(s.line, s.source) for s in statements(source, number) if not s.syntax_error]


@given(st.lists(st.sampled_from(SOUND + PASSED_OVER), max_size=8))
def test_sound_statements_keep_their_text_and_line_among_magics(parts):
    source, expected = "", []
    for part in parts:
        expected += [(source.count("\n") + 1, part)] * (part in SOUND)
        source += part + "\n"
    assert [(s.line, s.source) for s in statements(source)] == expected


@pytest.mark.parametrize("broken", [*BROKEN, 's = """open'])
@pytest.mark.parametrize("sound", [F, "k = 2", "import math"])
def test_a_syntax_error_costs_only_its_own_statement(broken, sound):
    found = runnable(f"{sound}\n{broken}\n{sound}")
    assert (1, sound) in found
    assert (sound.count("\n") + broken.count("\n") + 3, sound) in found


@given(st.lists(st.sampled_from([*BROKEN, *SOUND, *PASSED_OVER]) | st.text("f =(:'\"\\\n\t%!@#\f")))
def test_any_text_gives_statements_that_parse_or_say_why_not(parts):
    source = "\n".join(parts)
    work = Work(read_submission({"a.ipynb": notebook("k = 1", source)}))
    for program in work.programs(Needs(("f",), "")):
        for statement in program.statements:
            assert statement.syntax_error or ast.parse(statement.source).body
            assert statement.line <= len(statement.cell.lines)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"\n%%time\n{F}", [(3, F)]),
        (f"%%capture out\n%%time\n{F}", [(3, F)]),
        ("%%bash\nk = 1", []),
        ("%sql\nk = 1", []),
        ("%time k = f(1)\n%timeit f(1)\nj = %time f(2)", [(1, "k = f(1)"), (3, "j = f(2)")]),
        ("files = !ls", [(1, "files = get_ipython().getoutput('ls')")]),
        ("if a:\n    !ls\n    %time k = 1", [(1, "if a:\n    pass\n    k = 1")]),
        ("\n  def f(x):\n      return x", [(2, F)]),
        (">>> def f(x):\n...     return x", [(1, F)]),
        ("é = 1; k = 2", [(1, "é = 1"), (1, "k = 2")]),
    ],
)
def test_notebook_syntax(source, expected):
    assert [(s.line, s.source) for s in statements(source)] == expected


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (f"# In[1]:\nget_ipython().run_cell_magic('time', '', {F!r})", 2),
        (f"get_ipython().magic(u'matplotlib inline')\nget_ipython().system('ls')\n{F}", 3),
        (f"!pip install x\n# %% [markdown]\n# Text\n# %%\n%%time\n{F}", 6),
        (
            "# Commented out IPython magic to ensure Python compatibility.\n"
            "# %%time\n# def f(x):\n#     return x\n",
            3,
        ),
        (
            "# Databricks notebook source\n# MAGIC %md\n# MAGIC k = 1\n\n# COMMAND ----------\n\n"
            "# MAGIC %python\n# MAGIC def f(x):\n# MAGIC     return x\n",
            8,
        ),
    ],
)
def test_downloads_as_scripts(script, line):
    assert runnable(script, None) == [(line, F)]


def test_common_magics_need_neither_ipython_nor_nbformat():
    data = notebook("%matplotlib inline\n!ls\nlen?", f"%%time\n{F}")
    code = f"""if True:
        import sys
        from grader.extract import model, reading, work
        own = work.Work(reading.read_submission({{"a.ipynb": {data!r}}}))
        assert own.defines(model.Needs(("f",), ""))
        assert not {{"IPython", "nbformat", "charset_normalizer"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("source", "line", "expected"),
    [
        ("def f(x)：\n    return x", 1, "`：` only looks like `:`"),
        ("s = “a”", 1, 'only looks like `"`'),
        ("def f(x):\n\xa0   return x", 2, "U+00A0"),
        ("def f(x):\n        k = 1\n\treturn x", 3, "Tabs and spaces"),
        ("def f(x):\n    print x", 2, "`print(x)`"),
        ("s = sorted(d, key=lambda (a, b): b)", 1, "Python 2"),
        ("def f(x)\n    return x", 1, "colon"),
        ("def f(x):\n    return (x\n\nk = 1", 2, "Close the bracket"),
    ],
)
def test_a_syntax_error_has_its_place_and_its_fix(source, line, expected):
    (error,) = [s.syntax_error for s in statements(f"import a\n{source}") if s.syntax_error]
    assert (error.frames[0].cell, error.frames[0].line) == (1, line + 1)
    assert expected in localize(error.advice, "en")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("xrange(3)", "`range`"),
        ("{}.iteritems()", "`items`"),
        ("zip([])[0]", "list(...)"),
        ("len(map(abs, []))", "list(...)"),
        ("zip([]).sort()", "list(...)"),
        ("[1][: 9 / 10]", "`//`"),
        ("range(1.0)", "`//`"),
        ("sorted([], cmp=max)", "key="),
        ("np.pi", "import numpy as np"),
        ("import numpy; numpy.float", "`float`"),
        ("import numpy; numpy.NaN", "`numpy.nan`"),
        ("import numpy; from numpy import product", "`numpy.prod`"),
        ("import numpy; float(numpy.ones(2))", ".item()"),
        ("import pandas; pandas.DataFrame().append", "concat"),
        ("import absent_module", "not installed"),
        ("open('absent.csv')", "relative path"),
        ("1 / 0", None),
        ("{}['long']", None),
    ],
)
def test_advice_on_errors_as_python_words_them(code, expected):
    with pytest.raises(Exception) as caught:
        exec(code, {})
    advice = advise(Error(kind=caught.typename, message=str(caught.value)))
    assert expected in localize(advice, "en") if expected else advice is None
