"""What the bundled suites give to stubs, constants, and right and wrong answers at the edges."""

import ast

import pytest

from grader.engine import Depth
from tests.support import solution

IDS = [f"exercise{number}" for number in range(1, 17)]
CHECK_VALUES = {
    "exercise1": "310.0",
    "exercise2": "13215.26",
    "exercise3": "[(21, 177.0, 1.0)] * 9",
    "exercise4": "(6, 3, 2)",
    "exercise5": "1.0",
    "exercise6": "(0.3, 0.5)",
    "exercise7": "13215.26",
    "exercise8": "50915",
    "exercise9": "2",
    "exercise10": "1 / 12",
    "exercise11": "['low', 'high']",
    "exercise12": "((0, 0, 1), -2.5)",
    "exercise13": "(1, 2)",
    "exercise14": "2 / 3",
    "exercise15": "1",
    "exercise16": "{'C': 10, 'gamma': 1}",
}


def always(exercise, value):
    """The stub, with every function made to return `value`. `fit` stays chainable."""
    tree = ast.parse(exercise.stub.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body = ast.parse(f"return {'self' if node.name == 'fit' else value}").body
    return "import numpy as np\n" + ast.unparse(tree)


@pytest.mark.parametrize("name", IDS)
def test_an_untouched_stub_scores_nothing(bundled, mark, name):
    result = mark(name, bundled.exercises[name].stub.read_text(encoding="utf-8"))
    assert (result.score, result.max_score) == (0, 10)


@pytest.mark.parametrize("name", IDS)
def test_a_constant_scores_nothing(bundled, mark, name):
    odd = ("None", "[]", "True", "float('nan')", "np.array([])") if name in IDS[:5] else ()
    for value in ("0.0", CHECK_VALUES[name], *odd):
        result = mark(name, always(bundled.exercises[name], value))
        assert (value, result.status, result.score) == (value, "failed", 0)


def rewritten(name, old, new):
    source = solution(name)
    assert old in source
    return source.replace(old, new)


KEPT = "len(closest_first) * 9 // 10"
ERRORS = "abs(predictions - net_worths)"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("exercise2", "    total = ", "    if not data:\n        return 0\n    total = "),
        ("exercise2", "float(total)", "(float(total) + 1e-6)"),
        ("exercise2", "float(total)", "(float(total) - 1e-6)"),
        ("exercise3", KEPT, "int(len(ages) * 0.9)"),
        ("exercise3", KEPT, "-int(len(ages) * 0.1)"),
        ("exercise3", KEPT, "-round(len(ages) / 10)"),
        ("exercise3", KEPT, "-int(np.ceil(len(ages) * 0.1))"),
        ("exercise3", KEPT, "int(np.ceil(len(ages) * (1 - 0.1)))"),
        ("exercise3", "ages.ravel().tolist()", "ages"),
        ("exercise7", "plot(areas, predictions,", "axline((0, theta0), slope=theta1,"),
        (
            "exercise7",
            'label=f"cost = {cost:.2f}")',
            'label="fit")\n    axes.figure.legend(title=f"{cost:.2f}")',
        ),
        ("exercise9", 'method="inclusive"', 'method="exclusive"'),
        ("exercise11", "var(axis=0)", "var(axis=0, ddof=1)"),
        ("exercise13", "max(gains, key", "max(reversed(gains), key"),
    ],
)
def test_what_a_prompt_leaves_open_costs_nothing(mark, name, old, new):
    source = "import numpy as np\n" + rewritten(name, old, new)
    assert mark(name, source, Depth.VERDICT).status == "passed"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("exercise1", "theta1 * x", "theta1 * np.reshape(x, (-1, 1))"),
        ("exercise2", ", 2)", ", 3)"),
        ("exercise3", ERRORS, f"np.where(ages % 2, {ERRORS}, {ERRORS} ** 2)"),
        ("exercise3", f"[: {KEPT}]", f"[:1] * ({KEPT})"),
        ("exercise4", "else 0.0", "else False"),
        ("exercise4", "else 0.0", "else np.array([])"),
        ("exercise7", "plot(areas, predictions,", "plot(areas[:2], predictions[:2],"),
        ("exercise7", "areas, predictions,", "[852, 2104], theta0 + theta1 * np.r_[852, 2104],"),
        ("exercise9", "return q3 - q1", "return (q3 - q1) * (1.01 if len(values) > 9 else 1)"),
        ("exercise16", "random.Random(seed)", "random.Random(seed or None)"),
    ],
)
def test_nearly_right_is_not_right(mark, name, old, new):
    source = "import numpy as np\n" + rewritten(name, old, new)
    assert mark(name, source, Depth.VERDICT).status == "failed"


@pytest.mark.parametrize(
    ("old", "new", "score"),
    [
        ("pairs.count((1, 1))", "pairs.count((0, 0))", 6),
        ("tp / (tp + fp)", "tp", 7),
        ("tp / (tp + fn)", "tp", 7),
    ],
)
def test_each_function_of_exercise4_earns_its_own_points(mark, old, new, score):
    assert mark("exercise4", rewritten("exercise4", old, new)).score == score


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("exercise2", "theta0 + theta1 * x", "theta1 * x"), ("exercise13", "log2", "log")],
)
def test_an_earlier_exercises_error_is_not_charged_again(mark, name, old, new):
    assert mark(name, rewritten(name, old, new)).score == 10


def test_a_forbidden_library_scores_nothing(mark):
    own = "sum(guess == truth for guess, truth in zip(pred, real)) / len(real)"
    source = rewritten("exercise14", own, "accuracy_score(real, pred)")
    result = mark("exercise14", f"from sklearn.metrics import accuracy_score\n{source}")
    assert result.score == 0
    assert "sklearn" in str(result.notes[0].message)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("exercise1", "theta0 + theta1 * x", "theta1 * x"),
        ("exercise3", ERRORS, "predictions - net_worths"),
        ("exercise4", "pairs.count((1, 1))", "pairs.count((0, 0))"),
        ("exercise6", "theta1 - rate", "theta1 - 2 * rate"),
        ("exercise7", "plot(areas, predictions", "plot(predictions"),
        ("exercise14", "zip(real, pred)", "zip(pred, real)"),
    ],
)
def test_a_wrong_answer_gets_a_picture_in_both_languages(mark, name, old, new):
    picture = mark(name, rewritten(name, old, new)).picture
    assert all("<svg" in picture[language] for language in ("en", "zh"))
