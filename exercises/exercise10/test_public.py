import pytest

from exercises.checks import about, plain


@pytest.mark.points(2)
def test_rare_and_common(student):
    """The same test says less about a rare disease than about a common one.

    zh: 同样的阳性结果，对罕见病的说服力不如对常见病。
    """
    assert plain(student.posterior_probability(0.01, 0.9, 0.9)) == about(1 / 12)
    assert plain(student.posterior_probability(0.5, 0.9, 0.9)) == about(0.9)


def test_percentages(student):
    """A sensitivity of 0.8 is accepted, and one of 80 raises `ValueError`.

    zh: 灵敏度为 0.8 时正常计算，为 80 时抛出 `ValueError`。
    """
    assert plain(student.posterior_probability(0.2, 0.8, 0.6)) == about(1 / 3)
    with pytest.raises(ValueError):
        student.posterior_probability(0.2, 80, 0.6)
