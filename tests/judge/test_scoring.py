"""Points, evidence and whose fault a failure is, on one course with an exercise for each."""

import subprocess
import sys
import textwrap
from fractions import Fraction

import pytest

from grader.course import load_course
from grader.engine import Engine, Job
from grader.errors import CourseError
from grader.language import localize
from grader.points import rounded
from grader.result import Status
from tests.support import ROOT, write

RIGHT = "def f(x): return 2 * x\n"
BROKEN = {
    "syntax": ("def test_a(:", "cannot be loaded"),
    "import": ("import nowhere", "No module named 'nowhere'"),
    "name": ("def test_a(student): assert nowhere", "nowhere"),
    "fixture": ("def test_a(nowhere): pass", "nowhere"),
    "setup": ("@pytest.fixture\ndef shared(): 1 / 0\ndef test_a(shared): pass", "its own test"),
    "expectation": ("def test_a(student): assert student.f(1) == 3", "its own test test_a"),
    "skip": ("def test_a(student): pytest.skip('later')", "later"),
    "credit": ("def test_a(credit): credit(5, 4)", "not a share"),
    "sum": ("@pytest.mark.points(7)\ndef test_a(): pass", "tests claim 7"),
    "marker": ("@pytest.mark.points('many')\ndef test_a(): pass", "takes one number"),
    "xfail": ("@pytest.mark.xfail\ndef test_a(student): assert student.f(1) == 3", "its own test"),
    "case": (
        "@pytest.mark.parametrize('x', [pytest.param(1, marks=pytest.mark.points(10))])\n"
        "def test_a(x): pass",
        "is on a case",
    ),
    "conftest": ("def test_a(): pass", "ZeroDivisionError"),
    "skipped_file": ("pytest.importorskip('nowhere')\ndef test_a(): pass", "could not import"),
    "returned": ("def test_a(student): return student.f(1) == 3", "line 2: this checks nothing"),
    "tuple": ("def test_a(student): assert (student.f(1) == 3, 'why')", "checks nothing"),
    "inherited": (
        "def test_a(): pass\nclass Base:\n def test_b(s): 1\n"
        "class TestMore(Base):\n def __new__(c): 1",
        "`TestMore`",
    ),
    "no_tests": ("", "tests claim 0"),
    "unittest": (
        "import unittest\ndef test_a(): pass\nclass More(unittest.TestCase):\n def test_b(s): 1",
        "`More`",
    ),
}
SUITES = {
    "tenths": """
        @pytest.mark.points(0.1)
        def test_a(student): assert student.f(1) == 2
        @pytest.mark.points(0.2)
        def test_b(student, one): assert student.f(one) == 2
        @pytest.mark.parametrize("x", [0, 1, 2])
        def test_c(student, x): assert student.f(x) == 2 * x
    """,
    "partial": """
        def test_a(student, credit): credit(sum(student.f(x) == 2 * x for x in (1, 2, 3, 4)), 4)
    """,
    "fragile": """
        def test_a(student, tmp_path):
            if student.f(1) == 2:
                (tmp_path / "2").touch()
                found = True
            if student.f(1) == 0:
                pytest.skip()
            assert student.f(1) != 1 or found
            (tmp_path / str(student.f(1))).read_text()
    """,
    "interleaved": """
        @pytest.fixture(scope="module", params=[1, 2])
        def x(request): return request.param
        @pytest.mark.points(4)
        def test_a(student, x): assert student.f(x) == 2 * x
        @pytest.mark.points(6)
        def test_b(student, x): assert student.f(x) == 2 * x
    """,
    "in_setup": """
        @pytest.fixture
        def result(student, x): return student.f(x)
        @pytest.mark.parametrize("x", [1, 2, 3, 4, 5])
        def test_a(result, x): assert result == 2 * x
    """,
    "in_teardown": """
        @pytest.fixture
        def f(student):
            yield student.f
            student.f(0)
        @pytest.mark.parametrize("x", [1, 2, 3, 4, 5])
        def test_a(f, x): assert f(x) == 2 * x
    """,
    "instances": """
        class TestOne:
            class TestInner:
                def test_a(self, student):
                    self.calls = getattr(self, "calls", 0) + 1
                    assert (self.calls, student.f(1)) == (1, 2)
        class TestTwo:
            class TestInner:
                def test_a(self, student): assert student.f(2) == 4
    """,
    "shared": "def test_a(student, two): assert student.f(two) == 4",
    "shared_too": "def test_a(student, two): assert student.f(1) == two",
    "returning": """
        @pytest.fixture
        def test_data(): return 2
        class Split:
            def test_size(self): return 1
        def test_a(student, test_data):
            async def later(): return 1
            def twice(x): return student.f(x)
            if twice(test_data) == 4: return
            assert (False)
    """,
    "twins": "def test_a(student): assert student.f(2) == 4",
    "mutating": """
        @pytest.mark.parametrize("items", [[1, 2]])
        def test_a(student, items): assert student.f(items.pop()) == 4
    """,
    **{f"broken_{name}": suite for name, (suite, _) in BROKEN.items()},
}
PUBLIC = """
    import numpy as np
    import pytest

    @pytest.mark.points(5)
    def test_plain(student):
        '''Doubles *a number*.

        Multiply by two.

        zh: 把数字加倍。
        '''
        assert pytest.approx(8) == student.f(4)

    def test_array(student): np.testing.assert_allclose(student.f(np.array([0, 5])), [0, 10])
    def test_text(student): assert student.f("a ") == "a a ", "Keep the spaces."
    def test_variable(student): assert student.answer == 42
    def test_claim(student): assert student.f(1) > 1

    def test_refusal(student):
        with pytest.raises(TypeError):
            student.f(None)
"""
SCRIPT = """
    from grader.testing import watch

    def test_greeting(student):
        watch(student).type("Ada")
        assert watch(student).run() == "Hello Ada\\n"
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    files = {
        "exercises/course.toml": "",
        "exercises/public/exercise.toml": 'names = ["f", "answer"]\nforbidden = ["numpy.multiply"]',
        "exercises/public/public.py": "def f(x): ...",
        "exercises/public/test_public.py": PUBLIC,
        "solutions/public/public.py": RIGHT + "answer = 42",
        "solutions/broken_conftest/conftest.py": "1 / 0",
        "exercises/tenths/test_public.py": "",
        "exercises/twins/test_public.py": "def test_a(student): assert student.f(1) == 2",
        "solutions/tenths/conftest.py": "import pytest\n@pytest.fixture\ndef one(): return 1",
        "solutions/conftest.py": "import pytest\n@pytest.fixture\ndef two(): return 2",
        "exercises/script/exercise.toml": "run_everything = true",
        "exercises/script/script.py": "# Greet whoever types their name.",
        "solutions/script/script.py": "print('Hello', input())",
        "solutions/script/test_hidden.py": SCRIPT,
    }
    for name, suite in SUITES.items():
        files[f"exercises/{name}/exercise.toml"] = ""
        files[f"exercises/{name}/{name}.py"] = "def f(x): ..."
        files[f"solutions/{name}/{name}.py"] = RIGHT
        files[f"solutions/{name}/test_hidden.py"] = "import pytest\n" + textwrap.dedent(suite)
    with Engine(load_course(write(tmp_path_factory.mktemp("course"), files)), jobs=1) as engine:
        yield engine


def marked(engine, exercise, code):
    return engine.grade(Job({f"{exercise}.py": code.encode()})).exercises[0]


def test_points_add_up_exactly(engine):
    assert marked(engine, "tenths", RIGHT).score == 10
    score = marked(engine, "tenths", "def f(x): return x + 1").score
    assert (score, rounded(score)) == (Fraction(3, 10) + Fraction(97, 30), 3.53)


@pytest.mark.parametrize(("body", "score"), [("2 * x", 10), ("x * x", 2.5), ("0", 0)])
def test_partial_credit_and_zero_means_zero(engine, body, score):
    assert marked(engine, "partial", f"def f(x): return {body}").score == score


@pytest.mark.parametrize("exercise", ["in_setup", "in_teardown"])
@pytest.mark.parametrize("stop", ["__import__('os')._exit(0)", "__import__('time').sleep(9)"])
def test_a_stop_inside_a_fixture_costs_only_its_own_case(engine, exercise, stop):
    assert marked(engine, exercise, f"def f(x): return {stop} if x == 1 else 2 * x").score == 8


def test_each_test_has_its_own_id_and_a_fresh_instance(engine):
    result = marked(engine, "instances", "def f(x): return 2")
    assert {test.id: test.score for test in result.tests} == {
        "TestOne.TestInner.test_a": 5,
        "TestTwo.TestInner.test_a": 0,
    }
    assert [test.id for test in marked(engine, "twins", RIGHT).tests] == ["test_a", "hidden.test_a"]


@pytest.mark.parametrize(
    "error",
    [
        "OSError(28, 'No space left on device')",
        "type('GraderError', (Exception,), {'__module__': 'grader.errors'})()",
        "type('FixtureLookupError', (LookupError,), {'__module__': '_pytest.fixtures'})()",
        "ExceptionGroup('both', [KeyError(), OSError()])",
        "StopIteration()",
    ],
)
def test_no_exception_of_a_students_passes_for_our_fault(engine, error):
    result = marked(engine, "partial", f"def f(x): raise {error}\nf(1)")
    assert (result.status, result.score) == (Status.FAILED, 0)


def test_fixtures_and_helpers_may_return_values(engine):
    assert marked(engine, "returning", RIGHT).score == 10


def test_a_conftest_serves_exercises_that_are_collected_one_after_another(engine):
    assert [marked(engine, id, RIGHT).score for id in ("shared", "shared_too")] == [10, 10]


def test_a_test_that_changes_its_parameters_treats_everyone_alike(engine):
    statuses = [marked(engine, "mutating", code).status for code in ("f = abs", RIGHT, RIGHT)]
    assert statuses == [Status.FAILED, Status.PASSED, Status.PASSED]


def test_cases_stay_with_their_test_when_pytest_reorders_them(engine):
    tests = marked(engine, "interleaved", "def f(x): return 2").tests
    assert [(test.id, test.score) for test in tests] == [("test_a", 2), ("test_b", 3)]


@pytest.mark.parametrize("value", [0, 1, 3])
def test_a_result_that_trips_the_test_is_a_zero_and_no_grader_error(engine, value):
    result = marked(engine, "fragile", f"def f(x): return {value}")
    assert (result.status, result.score) == (Status.FAILED, 0)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_suite_is_never_a_zero(engine, name):
    result = engine.grade(Job({"a.py": RIGHT.encode()}, (f"broken_{name}", "tenths")))
    broken, sound = result.exercises
    assert (broken.status, sound.score) == (Status.GRADER_ERROR, 10)
    assert BROKEN[name][1] in localize(broken.notes[0].message, "en")
    with pytest.raises(CourseError):
        engine.check([f"broken_{name}"])


def test_a_failed_public_test_shows_call_expected_and_actual(engine):
    tests = marked(engine, "public", "def f(x):\n    print('hi')\n    return x\nanswer = 41").tests
    plain, array, text, variable, claim, refusal = (test.evidence for test in tests)
    assert (plain.call, plain.expected, plain.actual, plain.output) == ("f(4)", "8", "4", "hi\n")
    assert tests[0].title == {"en": "Doubles *a number*.", "zh": "把数字加倍。"}
    assert tests[0].advice == {"en": "Multiply by two."}
    assert array.remark["en"] == "First difference, at `[1]`: `5`, not `10`."
    assert (text.actual, text.expected, text.remark) == ("'a '", "'a a '", "Keep the spaces.")
    assert (variable.call, variable.actual, variable.expected) == ("answer", "41", None)
    assert claim.remark["en"] == "This does not hold: `1 > 1`"
    assert refusal.remark["en"] == "This call should raise TypeError."


def test_an_error_has_only_the_students_frames_and_its_cause(engine):
    code = "import json\ntwo = json.loads('{')\ndef f(x):\n    return two * x"
    evidence = marked(engine, "public", code).tests[0].evidence
    assert [(frame.line, frame.text) for frame in evidence.error.frames] == [(4, "return two * x")]
    assert (evidence.cause.kind, [f.line for f in evidence.cause.frames]) == (
        "JSONDecodeError",
        [2],
    )


def test_a_forbidden_call_scores_nothing(engine):
    code = "from numpy import multiply as m\nanswer = 42\ndef f(x): return m(x, 2)"
    result = marked(engine, "public", code)
    assert result.score == 0
    assert "numpy.multiply" in result.notes[0].message["en"]


@pytest.mark.parametrize(("greeting", "score"), [("Hello", 10), ("Bye", 0)])
def test_a_whole_script_is_run_with_typed_input(engine, greeting, score):
    assert marked(engine, "script", f"name = input()\nprint('{greeting}', name)").score == score


def test_a_whole_script_may_exit_early(engine):
    code = "name = input()\nif name:\n    print('Hello', name)\n    exit()\nprint('Nobody')"
    assert marked(engine, "script", code).score == 10


def test_without_solutions_the_hidden_points_stay_unchecked(tmp_path):
    (tmp_path / "exercises").symlink_to(ROOT / "exercises")
    with Engine(load_course(tmp_path), jobs=1) as engine:
        result = marked(engine, "exercise1", "def get_predict(x, a, b): return a + b * x")
    assert (result.status, result.score, result.unchecked) == (Status.PASSED, 3, 7)


def test_plain_pytest_runs_a_course_against_its_reference():
    command = [sys.executable, "-m", "pytest", "-q", "exercises/exercise2", "solutions/exercise2"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, " passed" in done.stdout) == (0, True), done.stdout
