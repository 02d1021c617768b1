import textwrap

import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.result import dump_result
from tests.support import write

WORK = {
    "numpy": "import numpy as np; assert np.linalg.solve(np.eye(200), np.ones(200)).sum() == 200",
    "pandas": """
        import pandas as pd
        pd.DataFrame({'a': [1, 2]}).to_csv('t.csv')
        assert pd.read_csv('t.csv').a.sum() == 3
        pd.Timestamp('2024-01-01', tz='Asia/Shanghai')
    """,
    "scipy": "from scipy import optimize; optimize.minimize(lambda x: x @ x, [1.0])",
    "scikit-learn": """
        from sklearn.datasets import load_iris
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.model_selection import cross_val_score
        model = RandomForestClassifier(5, n_jobs=-1)
        assert cross_val_score(model, *load_iris(return_X_y=True), n_jobs=-1).mean() > 0.8
    """,
    "matplotlib": "import matplotlib.pyplot as p; p.plot([1, 2]); p.savefig('p.png'); p.show()",
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        assert sum(ThreadPoolExecutor(32).map(abs, range(100))) == 4950
    """,
    "temporary files": """
        import pathlib, shutil, tempfile
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, 'a').touch()
            shutil.copy2(folder + '/a', folder + '/b')
            shutil.move(folder + '/b', 'b')
    """,
    "streams": """
        import io, sys
        sys.stdout.close(); sys.stdout.flush()
        sys.stdout.buffer.write(b'a'); sys.stdout.fileno(); sys.stdin.reconfigure(encoding='utf-8')
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8'); print('b')
        assert sys.stdin.buffer.read() == b''
    """,
    "logging": "import logging; logging.basicConfig(filename='log'); logging.warning('a')",
    "syncing": "import os; file = open('f', 'w'); os.fsync(file); os.set_blocking(1, False)",
    "sqlite": "import sqlite3; sqlite3.connect('d.db').execute('create table t (x)')",
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "pickle": "import pickle; assert pickle.loads(pickle.dumps(work)) is work",
    "own source": "import inspect; assert 'inspect' in inspect.getsource(work)",
    "the exercise's data": "assert open('given.txt').read() == 'given'",
    "notebook names": "display(1); get_ipython().system('ls'); breakpoint()",
}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    course = {
        "exercises/course.toml": "",
        "exercises/e/exercise.toml": "points = 1",
        "exercises/e/e.py": "def work(): ...",
        "exercises/e/data/given.txt": "given",
        "exercises/e/test_public.py": "def test_work(student): assert student.work() == 1",
    }
    with Engine(load_course(write(tmp_path_factory.mktemp("course"), course)), jobs=1) as engine:
        yield engine


@pytest.mark.parametrize("name", WORK)
def test_ordinary_work_runs_confined(engine, name):
    body = textwrap.indent(textwrap.dedent(WORK[name]), "    ")
    result = engine.grade(Job({"e.py": f"def work():\n{body}\n    return 1".encode()}))
    assert result.score == 1, dump_result(result)


def test_a_students_module_comes_before_a_standard_one(engine):
    code = b"from fractions import one\ndef work(): return one"
    assert engine.grade(Job({"e.py": code}, neighbours={"fractions.py": b"one = 1"})).score == 1


def test_random_numbers_are_the_same_on_every_run(engine):
    code = b"""import random, numpy as np
def work(): return random.random(), np.random.rand(), np.random.default_rng().random(), hash('a')"""
    first, second = (engine.grade(Job({"e.py": code})).exercises[0].tests[0] for _ in range(2))
    assert first.evidence.actual.startswith("(0.")
    assert first == second
