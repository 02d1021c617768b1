"""The bundled quizzes, with every computed key worked out again from the words of its prompt."""

import re
import statistics
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.model_selection import KFold, ParameterGrid
from sklearn.tree import DecisionTreeClassifier

from grader.course import load_course
from grader.quiz import Kind, load_quiz
from grader.quiz.expression import parse
from grader.quiz.loading import load_keys
from grader.quiz.paper import Paper
from grader.quiz.scoring import credit, number_of
from grader.quiz.variants import view_of
from grader.quiz.verify import verify_quiz
from grader.result import Status
from tests.quiz.sample import mark, script
from tests.support import ROOT

COURSE = load_course(ROOT)
QUIZZES = [load_quiz(COURSE, name) for name in COURSE.quizzes]
KEYS = {quiz.id: load_keys(COURSE, quiz) for quiz in QUIZZES}
BANK = [(quiz, q, KEYS[quiz.id][q.id]) for quiz in QUIZZES for q in quiz.questions]


def outcomes(tp, fp, fn):
    return np.repeat([[1, 0, 1], [1, 1, 0]], [int(tp), int(fp), int(fn)], axis=1)


def population(prior, sensitivity, specificity):
    """Who is ill and who tests positive, among 10,000 people."""
    ill, healthy = prior * 100, (100 - prior) * 100
    counts = [ill * sensitivity, ill * (100 - sensitivity)]
    counts += [healthy * (100 - specificity), healthy * specificity]
    return np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [round(n / 100) for n in counts], axis=1)


def box_width():
    svg = ElementTree.parse(ROOT / "exercises/statistics_quiz/box_plot.svg")
    ticks = {text.text: float(text.get("x")) for text in svg.findall("{*}text")}
    return float(svg.findall("{*}rect")[1].get("width")) / (ticks["10"] - ticks["0"]) * 10


def r2(residual, spread):
    real = np.array([-1, 1]) * np.sqrt(spread / 2)
    return metrics.r2_score(real, real + np.sqrt(residual / 2))


def fence(low, high, side):
    return [low, high][side > 0] + side * 1.5 * stats.iqr([low, low, high, high])


# Each takes the numbers in the English prompt, in order.
NUMBERS = {
    "predict": lambda intercept, slope, area: np.polyval([slope, intercept], area),
    "cost_value": lambda *n: metrics.mean_squared_error(n[:2], n[2:4]) / 2,
    "salary_mean": lambda *n: statistics.mean(n),
    "salary_median": lambda *n: statistics.median(n),
    "box_plot": lambda *_: box_width(),
    "upper_fence": lambda low, high, _: fence(low, high, 1),
    "lower_fence": lambda low, high, _: fence(low, high, -1),
    "sample_variance": lambda *n: statistics.variance(n),
    "screening": lambda *n: metrics.precision_score(*population(*n)),
    "positive_rate": lambda *n: population(*n)[1].mean(),
    "entropy": lambda *n: stats.entropy(n, base=2),
    "gain": lambda: metrics.mutual_info_score(list("AABB"), [0, 0, 0, 1]) / np.log(2),
    "r2_value": r2,
    "training_size": lambda n, k: len(next(KFold(int(k)).split(range(int(n))))[0]),
    "grid_fits": lambda c, g, k: k * len(ParameterGrid({"C": range(int(c)), "g": range(int(g))})),
    "precision_value": lambda *n: metrics.precision_score(*outcomes(*n)),
    "recall_value": lambda *n: metrics.recall_score(*outcomes(*n)),
    "lazy_accuracy": lambda n, bad: 100 * metrics.accuracy_score(np.arange(n) < bad, [0] * int(n)),
}
EXPRESSIONS = {
    "gradient": (
        {"b": 2, "c": 3, "x": 5, "y": 7},
        np.polyval(np.polyder(np.polymul([5, 3 - 7], [5, 3 - 7]) / 2), 2),
    ),
    "scaled_variance": (
        {"a": -3, "b": 4, "v": np.var([1, 2, 6])},
        np.var(-3 * np.array([1, 2, 6]) + 4),
    ),
    "rule": ({"p": 0.05, "s": 0.8, "f": 0.3}, metrics.precision_score(*population(5, 80, 70))),
    "largest_entropy": ({"k": 5}, stats.entropy([1] * 5, base=2)),
    "f1_formula": ({"p": 6 / 9, "r": 6 / 8}, metrics.f1_score(*outcomes(6, 3, 2))),
}


def of_kind(*kinds):
    return [pytest.param(*entry, id=entry[1].id) for entry in BANK if entry[1].kind in kinds]


@pytest.mark.parametrize(("quiz", "question", "key"), of_kind(Kind.NUMBER))
def test_numeric_keys(quiz, question, key):
    for student in range(12 if question.parameters else 1):
        view = view_of(quiz, question, f"s{student}")
        numbers = map(float, re.findall(r"(?<![\d_^])\d+(?:\.\d+)?", view.prompt["en"]))
        expected = float(NUMBERS[question.id](*numbers))
        assert number_of(view, str(key.answer)) == pytest.approx(expected)
        places = {"two decimal": 2, "three decimal": 3, "nearest whole": 0}
        asked = next((n for words, n in places.items() if words in view.prompt["en"]), 9)
        assert credit(view, key, f"{expected:.{asked}f}") == 1


@pytest.mark.parametrize(("quiz", "question", "key"), of_kind(Kind.EXPRESSION))
def test_expression_keys(quiz, question, key):
    point, expected = EXPRESSIONS[question.id]
    assert parse(key.answer, question.variables)(point) == pytest.approx(expected)


def test_claims_about_scikit_learn():
    tree = DecisionTreeClassifier(min_samples_split=10).fit(
        np.arange(10)[:, None], [0] * 5 + [1] * 5
    )
    assert KEYS["classifiers_quiz"]["min_samples_split"].answer == (tree.get_depth() > 0)
    assert KEYS["validation_quiz"]["negative_r2"].answer == (metrics.r2_score([1, 2], [2, 1]) < 0)


def test_the_bank_is_large_and_varied():
    assert sum(count for quiz in QUIZZES for _, count in quiz.groups) >= 60
    assert {question.kind for _, question, _ in BANK} == set(Kind)


def test_every_wrong_choice_is_explained():
    for _, question, key in BANK:
        if question.kind in (Kind.SINGLE, Kind.MULTIPLE):
            right = {key.answer} if question.kind is Kind.SINGLE else set(key.answer)
            assert key.why.keys() == question.options.keys() - right, question.id
        if question.kind is Kind.TRUE_FALSE:
            assert list(key.why) == [str(not key.answer).lower()], question.id


def test_all_words_are_in_both_languages_with_the_same_parameters():
    for _, question, key in BANK:
        assert question.hints
        for text in (*question.texts, key.explanation, *key.why.values()):
            if isinstance(text, str):
                assert re.fullmatch(r"\$.*\$|`.*`", text)
            else:
                assert re.search("[一-鿿]", text["zh"])
                english, chinese = (set(re.findall(r"{{\w+}}", text[c])) for c in ("en", "zh"))
                assert english == chinese


@pytest.mark.parametrize("name", COURSE.quizzes)
def test_each_quiz_verifies_and_its_answers_pass(name):
    assert verify_quiz(COURSE, name) == []
    paper = Paper(COURSE, name, "s001")
    answers = {question: paper.reveal(question).answer for question in paper.questions}
    answers = {question: "Words." if a is None else a for question, a in answers.items()}
    result = mark(COURSE, script(answers, "s001", name), "s001", name)
    assert (result.status, result.notes) == (Status.PASSED, ())
