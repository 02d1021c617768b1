import pytest

from exercises.checks import about, plain


def check(student, reference, *arguments):
    assert plain(student.get_predict(*arguments)) == about(reference.get_predict(*arguments))


@pytest.mark.points(2)
def test_any_line(student, reference):
    """Negative and fractional numbers work, and nothing is rounded.

    zh: 负数和小数也能算对，且没有四舍五入。
    """
    check(student, reference, -3.217, 1.4142, 2.718)
    check(student, reference, 12.5, -7.03125, -0.0625)


@pytest.mark.points(2)
def test_zeros(student, reference):
    """Zero works as an area, an intercept or a slope.

    At x = 0, and everywhere on a flat line, the prediction is the intercept.

    zh: 面积、截距或斜率为零时也能算对。

    在 x = 0 处，或者直线水平时，预测值就是截距。
    """
    check(student, reference, 0, 42, 7)
    check(student, reference, 13, 0, 6)
    check(student, reference, 19, -8, 0)


@pytest.mark.points(3)
def test_arrays(student, reference, rng):
    """Every element of an array gets its own prediction.

    The result has the same length as `x`.

    zh: 数组的每个元素都有各自的预测值。

    结果的长度应与 `x` 相同。
    """
    check(student, reference, rng.uniform(-50, 50, 12), -4.75, 1.37)
    check(student, reference, rng.integers(500, 3000, 5), 31.5, 0.173)
    check(student, reference, rng.uniform(1, 9, 3), 6.5, 0)
