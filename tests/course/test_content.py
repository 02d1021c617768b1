"""The bundled course's layout, and its reference solutions against independent values."""

import ast
import runpy
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

from grader.language import from_docstring
from tests.support import ROOT

quick = settings(max_examples=25)


def reference(number, name):
    path = ROOT / "solutions" / f"exercise{number}" / f"exercise{number}.py"
    return runpy.run_path(str(path))[name]


def pairs(values):
    return st.lists(st.tuples(values, values), min_size=2, max_size=20).map(np.transpose)


def test_everything_is_in_exactly_one_assignment(bundled):
    assert list(bundled.assignments) == ["basics", "regression", "foundations"]
    assert bundled.assignment("basics").items == tuple(f"exercise{n}" for n in range(1, 6))
    assigned = [item for assignment in bundled.assignments.values() for item in assignment.items]
    assert sorted(assigned) == sorted([*bundled.exercises, *bundled.quizzes])


def test_no_two_exercises_grade_the_same_name(bundled):
    names = Counter(name for exercise in bundled.exercises.values() for name in exercise.names)
    assert max(names.values()) == 1


def test_every_exercise_is_complete_in_both_languages(bundled):
    for exercise in bundled.exercises.values():
        assert (exercise.points, len(exercise.hints), len(exercise.suites)) == (10, 3, 2)
        assert len(exercise.alternatives) >= 2
        mistakes = [parsed(path) for path in exercise.mistakes if "." not in path.stem]
        tests = [
            node
            for path in exercise.suites
            for node in parsed(path).body
            if getattr(node, "name", "").startswith("test_")
        ]
        docstrings = [from_docstring(ast.get_docstring(node)) for node in (*mistakes, *tests)]
        for text in (exercise.title, exercise.prompt, *exercise.hints, *docstrings):
            assert set(text) == {"en", "zh"}, (exercise.id, text)


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_the_check_values(monkeypatch):
    cal_cost = reference(2, "cal_cost")
    assert (cal_cost(10, 0.3), cal_cost(0, 0.2)) == (13215.26, 535.38)
    pred, real = ([*map(int, bits)] for bits in ("01100010100100110101", "00000010110101110100"))
    assert reference(4, "confusion_counts")(pred, real) == (6, 3, 2)
    assert reference(10, "posterior_probability")(0.01, 0.9, 0.9) == pytest.approx(1 / 12)
    monkeypatch.chdir(ROOT / "exercises" / "exercise8" / "data")
    salaries = [48670, 57320, 38150, 41290, 53160, 500000]
    assert round(reference(8, "mean_of")(salaries), 2) == 123098.33
    assert reference(8, "median_of")(salaries) == 50915
    assert reference(8, "median_salary") == (53160 + 55480) / 2


@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("mae_of", metrics.mean_absolute_error),
        ("mse_of", metrics.mean_squared_error),
        ("r2_of", metrics.r2_score),
        ("explained_variance_of", metrics.explained_variance_score),
    ],
)
@quick
@given(pairs(st.integers(-400, 400).map(lambda n: n / 8)))
def test_regression_metrics_agree_with_scikit_learn(name, theirs, columns):
    pred, real = columns
    assume(np.ptp(real) > 0)
    assert reference(15, name)(pred, real) == pytest.approx(theirs(real, pred))


@quick
@given(pairs(st.integers(0, 2)))
def test_classification_metrics_agree_with_scikit_learn(columns):
    pred, real = columns.tolist()
    table = metrics.confusion_matrix(real, pred, labels=[2, 0, 1])
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        real, pred, labels=[1], average="macro", zero_division=0
    )
    assert reference(14, "confusion_table")(pred, real, [2, 0, 1]) == table.tolist()
    assert reference(14, "accuracy_of")(pred, real) == metrics.accuracy_score(real, pred)
    assert reference(14, "f1_of")(pred, real, 1) == pytest.approx(f1)
    flags = (columns == 1).astype(int).tolist()
    assert reference(4, "precision")(*flags) == pytest.approx(precision)
    assert reference(4, "recall")(*flags) == pytest.approx(recall)


@quick
@given(st.lists(st.sampled_from("abcd"), min_size=1))
def test_entropy_agrees_with_scipy(labels):
    expected = stats.entropy(list(Counter(labels).values()), base=2)
    assert reference(5, "entropy")(labels) == pytest.approx(expected)


def test_naive_bayes_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    y = rng.choice(3, 200, p=[0.6, 0.3, 0.1])
    X, rows = rng.normal(y[:, None], 1 + y[:, None], (200, 4)), rng.normal(1, 2, (300, 4))
    ours = reference(11, "GaussianBayes")().fit(X, y).predict(rows)
    assert ours.tolist() == GaussianNB().fit(X, y).predict(rows).tolist()
