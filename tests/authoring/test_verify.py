"""One course, in which each exercise is the scaffold with one flaw."""

import json

import pytest

from grader.authoring.scaffold import init_course, new_exercise
from grader.authoring.verify import verify
from grader.course import load_course
from grader.errors import InputError
from tests.support import grade, write

DEF = "def sum_of_squares(numbers):\n    "
LOOP = f"""{DEF}total, at = 0, 0
    while at < len(numbers):
        total += numbers[at] * numbers[at]
        at = max(at, min(at + 1, 99))
    return total
"""
FLAWS = {
    "reference": {"solutions/ID/ID.py": DEF + "return 13"},
    "syntax": {"solutions/ID/mistakes/typo.py": "def ("},
    "suite": {"solutions/ID/test_hidden.py": "import no_such_module"},
    "stub": {"exercises/ID/ID.py": DEF + "return 0"},
    "others": {
        "solutions/ID/alternatives/wrong.py": DEF + "return 14",
        "solutions/ID/alternatives/sly.py": DEF
        + "return sum(n*n for n in numbers) + (numbers == [3, 4])",
        "solutions/ID/mistakes/right.py": f'"""Why."""\n{DEF}return sum(n * n for n in numbers)',
        "solutions/ID/mistakes/unseen.py": f'"Why."\n{DEF}return sum(n*n for n in numbers[:9])',
    },
    "survivors": {
        "solutions/ID/ID.py": LOOP,
        "solutions/ID/survivors.toml": """
            "sum_of_squares: min(at + 1, 99) -> min(at + 1, 100)" = ""
            "sum_of_squares: gone -> away" = "It was harmless."
        """,
    },
    "explained": {
        "solutions/ID/ID.py": DEF + "return sum(abs(n) ** 2 for n in numbers)",
        "solutions/ID/survivors.toml": '\ufeff"sum_of_squares: abs(n) -> n" = "Squared."\r\n',
    },
    "copies": {
        "solutions/ID/test_hidden.py": """
            def test_untouched(student):
                numbers = [2, 1]
                assert student.sum_of_squares(numbers) == 5
                assert numbers == [2, 1]
        """
    },
    "slow": {
        "exercises/ID/exercise.toml": "[limits]\ntest_seconds = 0.5",
        "solutions/ID/ID.py": "import time\n"
        + DEF
        + "_ = numbers or time.sleep(float('0.25'))\n    return sum(n * n for n in numbers)",
    },
    "chance": {
        "solutions/ID/test_hidden.py": """
            import random

            def test_luck(student, credit):
                assert student.sum_of_squares([]) == 0
                if student.sum_of_squares([1, 1]) != 2:
                    credit(random.SystemRandom().random())
        """
    },
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    init_course(root)
    for name, files in FLAWS.items():
        new_exercise(load_course(root), name, full=name in ("others", "chance"))
        write(root, {path.replace("ID", name): text for path, text in files.items()})
    return load_course(root)


@pytest.fixture(scope="module")
def verdicts(course):
    return {verdict.id: verdict for verdict in verify(course, list(FLAWS), jobs=1)}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "reference",
            "reference.py fails its own test test_example",
        ),
        ("syntax", "typo.py, line 1"),
        ("suite", "no_such_module"),
        ("stub", "stub.py earns points as it stands, from test_empty"),
        ("others", "wrong.py should get full marks, but gets 1 of 10"),
        (
            "others",
            "sly.py gets full marks, but differs from the reference on `sum_of_squares([3, 4])`",
        ),
        ("others", "right.py gets full marks. Add a test"),
        ("others", "unseen.py is caught, but not diagnosed"),
        ("survivors", "explains `sum_of_squares: gone -> away`, but no such mutant survives"),
        ("copies", "test_hidden.py, line 5: student code gets a copy"),
        ("chance", "Two runs of solutions/chance/mistakes/squares_the_sum.py disagree"),
    ],
)
def test_a_flaw_is_named(verdicts, name, words):
    assert words in "\n".join(verdicts[name].summary("en")["faults"])


def test_endless_mutants_are_caught_and_an_empty_reason_explains_nothing(verdicts):
    verdict = verdicts["survivors"]
    assert verdict.survivors == ("sum_of_squares: min(at + 1, 99) -> min(at + 1, 100)",)
    assert f'"{verdict.survivors[0]}" = ""' in verdict.describe("en")


def test_an_explained_survivor_is_no_fault(verdicts):
    verdict = verdicts["explained"]
    assert (verdict.faults, verdict.explained) == ((), ("sum_of_squares: abs(n) -> n",))


def test_a_reference_may_need_most_of_the_time_limit(verdicts):
    assert verdicts["slow"].mutants
    assert "fails its own" not in verdicts["slow"].describe("en")


def test_a_fault_exits_with_3(course):
    done = grade("verify", "syntax", "--json", cwd=course.root)
    assert (done.returncode, json.loads(done.stdout)["sound"]) == (3, False)


def test_an_unknown_id_is_refused(course):
    with pytest.raises(InputError, match="no exercise or quiz `typo`"):
        list(verify(course, ["typo"]))


def test_a_public_test_that_needs_an_unreleased_file_is_a_fault(tmp_path):
    init_course(tmp_path)
    new_exercise(load_course(tmp_path), "squares")
    needy = "\ndef test_more(student, three): assert student.sum_of_squares([three]) == 9"
    suite = tmp_path / "exercises/squares/test_public.py"
    suite.write_text(suite.read_text(encoding="utf-8") + needy, encoding="utf-8")
    write(tmp_path, {"conftest.py": "import pytest\n@pytest.fixture\ndef three(): return 3"})
    exercise, release = verify(load_course(tmp_path), jobs=1)
    assert not exercise.faults
    assert "Move what they need into exercises/" in release.faults[0]["en"]
    assert "FixtureLookupError: three" in release.faults[0]["en"]
