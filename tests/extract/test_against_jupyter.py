"""The promise: never a lower score than a real kernel that runs everything, errors allowed.

Each generated notebook gets an exercise whose right answer is whatever the kernel computed.
"""

import random

from grader.course.loading import load_course
from grader.engine import Engine, Job
from tests.support import notebook, write

NOTEBOOKS = 40
OPENINGS = ["{a} = [{n}]", "{a} = []", "{k} = {n}", "def {g}(): return {n}"]
ANSWERS = [
    "def f(): return [list({a}), {k}]",
    "def f(): return {g}()",
    "def f(): return {k}",
    "f = lambda: sum({a})",
    "def f(v={a}): return list(v)",
    "def f(): return Box.size",
    "def f(): return floor({k})",
    "def f(): return math.floor({k} / 2)",
    "def f(): return open('note.txt').read()",
    "def f(): return {n}",
]
SURROUNDINGS = [
    *OPENINGS,
    "{a} = {b}",
    "{a}.append({n})",
    "{a} += [{k}]",
    "{a}[0] = {n}",
    "{a}, {b} = {b}, {a}",
    "{k} += 1",
    "{k} = len({a})",
    "{k} = {g}()",
    "{k} = absent",
    "del {k}",
    "for {k} in range({n}): pass",
    "print([{k} := {n} for _ in [0]])",
    "holder = {{'x': {a}}}",
    "holder['x'].append({n})",
    "list.append({a}, {n})",
    "def push(v): v.append({n})",
    "push({a})",
    "def bump():\n    global {k}\n    {k} = {n}",
    "bump()",
    "[call() for call in [bump]]",
    "def {g}(): return {k} + len({a})",
    "def {g}(x: absent = 0): return -1",
    "{g} = {h}",
    "{g} = {g}()",
    "class Box: size = {n}",
    "Box.size = {k}",
    "Crate = Box\nCrate.size = {n}",
    "setattr(Box, 'size', {n})",
    "globals()['{k}'] = {n}",
    "exec('{k}' + ' = {n}')",
    "import math",
    "from math import *",
    "def floor(x): return -{n}",
    "print({k}, file=open('note.txt', 'w'), flush=True)",
    "try:\n    {k} = 1 // 0\nexcept ZeroDivisionError:\n    {k} = {n}",
    "if __name__ == '__main__':\n    {k} = {n}\n    {a} = [{k}]",
    "%time {k} = {n}",
    "%precision 3",
    "f()",
    "{k} = {k}",
]
FAILURES = ["1 / 0", "print 'old'", "open('absent.csv')", "raise SystemError"]


def generate(seed):
    """Every other notebook has several pieces in a cell, where one that fails stops the rest."""
    rng = random.Random(seed)
    pieces = (
        rng.choices(SURROUNDINGS, k=12) + rng.choices(ANSWERS, k=2) + rng.choices(FAILURES, k=2)
    )
    rng.shuffle(pieces)
    cells = ["a = [1]\nb = [2]\nj = 3\nk = 4\nimport math", "class Box: size = 0\ng = h = int"]
    for piece in pieces:
        names = {"a": "ab", "b": "ab", "k": "jk", "g": "gh", "h": "gh", "n": range(5, 99)}
        source = piece.format(**{key: rng.choice(among) for key, among in names.items()})
        if seed % 2 and rng.random() < 0.6:
            cells[-1] += f"\n{source}"
        else:
            cells.append(rng.choice(["", "", "", "%%time\n", "%%capture\n"]) + source)
    return cells


def kernel_answers(notebooks, folder):
    import nbformat
    from nbconvert.preprocessors import ExecutePreprocessor

    fresh = (  # %reset would take most of the time, collecting garbage
        "[globals().pop(n) for n in [*globals()] if n[0] != '_' and n != 'get_ipython']\n"
        "__import__('pathlib').Path('note.txt').unlink(missing_ok=True)"
    )
    cells = [source for own in notebooks for source in [fresh, *own, "print(repr(f()))"]]
    whole = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    preprocessor = ExecutePreprocessor(allow_errors=True, timeout=60, kernel_name="python3")
    preprocessor.preprocess(whole, {"metadata": {"path": str(folder)}})
    asked = [cell for cell in whole.cells if cell.source == "print(repr(f()))"]
    return [cell.outputs[0].get("text") for cell in asked]


def test_never_below_a_real_kernel(tmp_path):
    notebooks = [generate(seed) for seed in range(NOTEBOOKS)]
    answers = kernel_answers(notebooks, tmp_path)
    cases = {
        f"case{seed}": (cells, answer)
        for seed, (cells, answer) in enumerate(zip(notebooks, answers, strict=True))
        if answer and "<" not in answer
    }
    assert len(cases) > NOTEBOOKS // 2
    course = {"exercises/course.toml": "format = 1"}
    for name, (_, answer) in cases.items():
        check = f"assert student.f() == {answer}"
        course |= {
            f"exercises/{name}/exercise.toml": "points = 1",
            f"exercises/{name}/{name}.py": "def f(): raise NotImplementedError",
            f"exercises/{name}/test_public.py": f"def test(student): {check}",
        }
    with Engine(load_course(write(tmp_path / "course", course)), jobs=1, sandbox=None) as engine:
        for name, (cells, _) in cases.items():
            result = engine.grade(Job({"a.ipynb": notebook(*cells)}, (name,)))
            assert result.score == 1, "\n# ---\n".join(cells)
