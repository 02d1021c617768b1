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
