import ast
import re
from pathlib import Path

import pytest

from tests.support import solution

TEXT = Path(__file__).with_name("wrong_answers.txt").read_text(encoding="utf-8")
ANSWERS = [
    pytest.param(*answer, id=f"{answer[0]}-{answer[1]}")
    for answer in re.findall(r"^--- (\w+) (\w+)\n(.*?)(?=^---|\Z)", TEXT, re.MULTILINE | re.DOTALL)
]


def in_place_of_reference(exercise, source):
    replaced = {getattr(node, "name", "") for node in ast.parse(source).body} - {""}
    body = ast.parse(solution(exercise)).body
    kept = [ast.unparse(node) for node in body if getattr(node, "name", "") not in replaced]
    setup = [part for part in kept if not part.startswith("median_salary")]
    return "\n".join([*setup, source, *kept[len(setup) :]])


@pytest.mark.parametrize(("exercise", "mistake", "source"), ANSWERS)
def test_a_wrong_answer_loses_marks_and_is_diagnosed(mark, exercise, mistake, source):
    result = mark(exercise, in_place_of_reference(exercise, source))
    assert result.status == "failed"
    assert (result.diagnosis and result.diagnosis.mistake) == mistake


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (
            "exercise3",
            "def outlierCleaner(p, a, n):\n"
            "    rows = sorted(zip(a, n, abs(abs(p) - abs(n))), key=lambda row: row[2])\n"
            "    return rows[: len(a) * 9 // 10]",
        ),
        (
            "exercise5",
            "import math\ndef entropy(labels):\n"
            "    ps = [' '.join(map(str, labels)).count(str(k)) / len(labels) for k in {*labels}]\n"
            "    return -sum(p * math.log2(p) for p in ps)",
        ),
        ("exercise9", "def value_range(values): return max(0, *values) - min(values)"),
    ],
)
def test_an_answer_that_is_wrong_only_on_rarer_inputs_gets_an_example(mark, exercise, source):
    result = mark(exercise, in_place_of_reference(exercise, source))
    assert result.status == "failed"
    assert result.counterexample
