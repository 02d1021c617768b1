import json
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course import load_course
from grader.engine import Engine, Job
from grader.errors import CourseError, GraderError, InputError
from grader.quiz import load_quiz
from grader.quiz.paper import Paper
from grader.quiz.saving import saved_answer
from grader.quiz.variants import view_of
from grader.report.html import render_page
from grader.result import Result, Status, dump_result
from tests.quiz.sample import (
    KEY,
    QUIZ,
    make_course,
    mark,
    notes,
    right_answers,
    script,
    with_outputs,
)
from tests.support import ROOT


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("graded"))


@pytest.fixture(scope="module")
def practice(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("practice"), "practice")


@pytest.fixture(scope="module")
def paper(practice):
    return Paper(practice, "sample", "s001")


@pytest.mark.parametrize(
    ("question", "value", "credit"),
    [
        ("planet", " Jupiter ", 1),
        ("planet", ["jupiter"], 1),
        ("planet", "mars", 0),
        ("primes", "seven，five", 1),
        ("primes", ["five", "five"], Fraction(1, 2)),
        ("primes", {"five", "seven", "six"}, Fraction(2, 3)),
        ("primes", ["four", "five", "six", "seven", "nine"], 0),
        ("primes", ["four"], 0),
        ("round", "对", 1),
        ("round", "False", 0),
        ("round", 0, 0),
        ("keyword", " “ＤＥＦ”。", 1),
        ("keyword", "lambda", 1),
        ("keyword", "define", 0),
        ("sizes", "mouse < cat < horse", 1),
        ("sizes", ("cat", "mouse", "horse"), 0),
        ("capitals", {"chile": "santiago", "peru": None}, Fraction(1, 2)),
        ("capitals", {"chile": "lima", "peru": "santiago"}, 0),
        ("opinion", "Yes.", None),
    ],
)
def test_credit(paper, question, value, credit):
    assert paper.check(question, value).credit == credit


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("planet", ["jupiter", "mars"]),
        ("planet", "B"),
        ("product", True),
        ("product", [1]),
        pytest.param("product", 10**5000, id="huge"),
        ("sizes", ["mouse", "cat"]),
        ("sizes", {"mouse", "cat", "horse"}),
        ("capitals", {"chile": ["santiago", "lima"]}),
    ],
)
def test_hedged_or_malformed_answers_are_refused(paper, question, value):
    with pytest.raises(InputError):
        paper.check(question, value)


leaves = st.none() | st.booleans() | st.floats() | st.text() | st.sampled_from(["five", "peru"])


@given(st.recursive(leaves, lambda c: st.lists(c) | st.dictionaries(leaves, c), max_leaves=4))
def test_any_value_earns_a_share_or_a_message(paper, value):
    for question in paper.questions:
        with suppress(InputError):
            assert 0 <= (paper.check(question, value).credit or 0) <= 1


def test_the_bounds_of_a_tolerance_count(practice, paper):
    right = right_answers(practice, "s001")["product"]
    credits = [
        paper.check("product", f"{right + off:.3f}").credit for off in (-0.101, -0.1, 0.1, 0.101)
    ]
    assert credits == [0, 1, 1, 0]


def test_practice_explains_and_reveals(paper):
    a, b = paper.questions["product"].values.values()
    assert paper.check("planet", "mars").remarks == ("SECRET small",)
    assert paper.check("planet", "jupiter").remarks == ("SECRET big",)
    assert paper.check("product", a + b).remarks == ("SECRET sum",)
    assert paper.check("primes", ["five", "six"]).remarks[0]["en"] == "6 — SECRET even"
    assert paper.reveal("sizes").answer == ["mouse", "cat", "horse"]


def test_a_graded_paper_tells_nothing_even_beside_its_key(graded):
    paper = Paper(graded, "sample", "s001")
    feedback = paper.check("planet", "mars")
    assert (feedback.credit, feedback.remarks, paper.reveal("planet")) == (None, (), None)


def test_a_graded_result_holds_verdicts_only(graded):
    result = mark(graded, script({"planet": "mars", "keyword": "fun"}, "s001"))
    stored = dump_result(Result(files=(), exercises=(result,))).decode().lower()
    assert result.status is Status.FAILED
    assert [word for word in ("secret", "jupiter", "lambda", "santiago") if word in stored] == []


def test_an_essay_waits_for_a_person(graded):
    answers = right_answers(graded, "s001") | {"opinion": "<script>它</script>"}
    result = mark(graded, script(answers, "s001"))
    essay = result.tests[-1]
    assert (result.score, result.max_score, result.status) == (9, 10, Status.PASSED)
    assert (essay.pending, essay.evidence.actual) == (True, answers["opinion"])
    assert "<script>" not in render_page(
        Result(files=(), exercises=(result,)), "en", course_title=""
    )


def test_without_the_key_only_the_form_is_checked(tmp_path):
    course = make_course(tmp_path, key=None)
    result = mark(course, script(right_answers(course, "s1") | {"product": "1,234"}, "s1"))
    assert (result.score, result.unchecked) == (0, 8)
    assert "could mean" in result.tests[0].evidence.remark["en"]


@pytest.mark.parametrize(
    "key", [KEY.replace("a * b", "a / (b - b)"), KEY.replace("a * b", "a * c")]
)
def test_a_broken_key_is_no_zero(tmp_path, key):
    with pytest.raises(CourseError, match="product"):
        mark(make_course(tmp_path, key=key), script({"product": 1}, "s001"))


def test_each_question_has_its_own_shuffle():
    quiz = load_quiz(load_course(ROOT), "regression_quiz")
    first = quiz.questions[0]
    twin = type(first)(id="twin", kind=first.kind, prompt="", options=first.options)
    places = Counter(
        tuple(list(view_of(quiz, q, f"s{n}").options).index("expression") for q in (first, twin))
        for n in range(800)
    )
    assert len(places) == 16
    assert 25 < min(places.values()) <= max(places.values()) < 75


def test_variants_never_change_between_releases(paper):
    assert paper.questions["product"].prompt == "What is 413 times 1.5?"
    assert list(paper.questions["planet"].options) == ["earth", "jupiter", "venus", "mars"]


def test_pinned_options_stay_last(tmp_path):
    course = make_course(tmp_path, quiz=QUIZ.replace("hints =", 'last = ["earth"]\nhints ='))
    papers = [Paper(course, "sample", f"s{n}") for n in range(8)]
    assert {list(paper.questions["planet"].options)[-1] for paper in papers} == {"earth"}


def test_only_the_drawn_question_of_a_pool_counts():
    course, quiz = load_course(ROOT), "validation_quiz"
    pool, seen = {"training_size", "grid_fits"}, set()
    for student in ("s001", "s002", "s003", "s004", "s005"):
        paper = Paper(course, quiz, student)
        [own] = pool & paper.questions.keys()
        answers = dict.fromkeys(pool, paper.reveal(own).answer)
        result = mark(course, script(answers, student, quiz), student, quiz)
        assert (result.score, len(result.tests), result.unchecked) == (1, 8, 0)
        assert "not one of your questions" in notes(result)
        seen.add(own)
    assert seen == pool


@pytest.mark.parametrize("name", [None, "s001", "S001_quiz", "4821"])
def test_right_work_gets_its_marks_under_any_name(graded, name):
    result = mark(graded, script(right_answers(graded, "s001"), " Ｓ001 "), name)
    assert (result.score, result.drawn_for) == (9, ("s001",))
    assert ("drawn for the id `s001`" in notes(result)) == (name == "4821")


@pytest.mark.parametrize("seen_as", ["", "s001"])
def test_code_that_names_nobody_is_marked_for_the_variant_it_answers(graded, seen_as):
    result = mark(graded, script(right_answers(graded, seen_as)), "s001")
    assert (result.score, result.drawn_for) == (9, (seen_as,))


def test_copied_answers_lose_marks_and_a_copied_id_is_seen(graded):
    answers = right_answers(graded, "s001")
    assert mark(graded, script(answers, "s002"), "s002").score < 9
    copied = mark(graded, script(answers, "S001"), "s0011")
    assert copied.drawn_for == ("s001",)
    assert "drawn for the id `s001`, and were handed in as `s0011`" in notes(copied)


def test_each_saved_answer_is_marked_for_the_id_that_drew_it(graded):
    payloads = [
        saved_answer("sample", question, right_answers(graded, student)[question], student)
        for question, student in (("product", "s01"), ("square", "s001"), ("round", "s001"))
    ]
    result = mark(graded, with_outputs(payloads), "s001")
    assert (result.score, result.drawn_for) == (3, ("s001", "s01"))


def test_the_newest_widget_answer_counts_unless_code_gives_one(graded):
    def saved(value, time):
        return saved_answer("sample", "planet", value, "s001") | {"time": time}

    payloads = [saved("jupiter", 2), saved("mars", 1), "junk", {"quiz": "sample"}]
    assert mark(graded, with_outputs(payloads)).score == 1
    assert mark(graded, with_outputs(payloads, 'answer("sample", "planet", None)')).score == 1
    assert mark(graded, with_outputs([*payloads, saved(None, 3)])).status is Status.MISSING
    overruled = mark(graded, with_outputs(payloads, 'answer("sample", "planet", "mars")'))
    assert overruled.score == 0
    assert "The code counts" in notes(overruled)


def test_the_first_saved_format_stays_readable_and_a_later_one_is_no_zero(graded):
    payload = json.loads(
        '{"format": 1, "quiz": "sample", "question": "round", "student": "s001", '
        '"value": true, "time": 1800000000.5}'
    )
    assert mark(graded, with_outputs([payload])).score == 1
    with pytest.raises(GraderError, match="Upgrade"):
        mark(graded, with_outputs([payload | {"format": 2}]))


def test_the_last_call_counts_in_any_style(graded):
    code = b"""
answer("sample", "planet", "mars")
print "python 2"
notebook.answer("sample", question="planet", value="jupiter")
answer("other_quiz", "planet", "mars")
"""
    assert mark(graded, code).score == 1


@pytest.mark.parametrize(
    "call", ['"sample", "product", 2 * x', '\n"sample", "product", f()', '"sample", "product", 0,5']
)
def test_a_call_that_is_not_plain_is_pointed_out(graded, call):
    result = mark(graded, f"answer({call})".encode())
    assert (result.status, result.notes[0].where.line) == (Status.FAILED, 1)


def test_the_engine_marks_quizzes_without_running_them(graded):
    code = script(right_answers(graded, "s001"), "s001") + b"raise SystemExit\n"
    with Engine(graded, jobs=1, sandbox=None) as engine:
        found = engine.grade(Job(files={"any.py": code}))
        absent = engine.grade(Job(files={"any.py": b"x = 1"}, items=("sample",)))
    assert (found.score, found.exercises[0].is_quiz) == (9, True)
    assert (absent.status, absent.max_score) == (Status.MISSING, 10)
