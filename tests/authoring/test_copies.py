import pytest

from grader.authoring.copies import checks_of_copies

IDLE = [
    "before = xs.copy(); student.f(xs); assert xs == before",
    "student.f(items=xs); assert len(xs) == 2",
    "student.f(xs); np.testing.assert_array_equal(xs, [2, 1])",
    "student.f(xs); assert xs.equals(before)",
    "result = student.f(xs); assert result is not xs",
]
SOUND = [
    "assert student.f(xs) == xs",
    "result = student.f(xs); assert len(result) == len(xs)",
    "assert len(xs) == 2\n    student.f(xs)",
    "stack = student.Stack(); student.fill(stack); assert len(stack) == 1",
    "student.fill(fixture); assert len(fixture) == 1",
    "student.f(xs); assert watch(student).arguments[0] == xs",
    "for row in student.f(xs): assert len(row) == len(xs)",
    "seen = []; student.f(xs, seen.append); assert seen == xs",
]


def found(body):
    return list(checks_of_copies(f"def test_a(student, fixture):\n    xs = [2, 1]\n    {body}"))


@pytest.mark.parametrize("body", IDLE)
def test_a_check_of_a_copied_argument_is_found(body):
    assert found(body) == [3]


@pytest.mark.parametrize("body", SOUND)
def test_other_checks_are_left_alone(body):
    assert found(body) == []
