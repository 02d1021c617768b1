import pytest

from exercises.checks import about, plain


def check(student, reference, *arguments):
    expected = reference.posterior_probability(*arguments)
    assert plain(student.posterior_probability(*arguments)) == about(expected)


@pytest.mark.points(3)
def test_any_test(student, reference):
    """The posterior is right when sensitivity and specificity differ.

    Sensitivity concerns the ill. False alarms come from the healthy.

    zh: 灵敏度和特异度不同时，后验概率也正确。

    灵敏度针对的是患者，误报则来自健康人。
    """
    check(student, reference, 0.003, 0.97, 0.82)
    check(student, reference, 0.64, 0.35, 0.991)
    check(student, reference, 0.5, 0.25, 0.75)
    check(student, reference, 0.00002, 0.99, 0.99999)


@pytest.mark.points(1.5)
def test_certainties(student, reference):
    """Probabilities of exactly 0 and 1 are allowed.

    zh: 概率恰好为 0 或 1 是允许的。
    """
    for arguments in ((0, 0.7, 0.6), (1, 0.7, 0.6), (0.3, 0, 0), (0.3, 1, 1), (0.3, 1, 0)):
        check(student, reference, *arguments)


@pytest.mark.points(1.5)
def test_not_probabilities(student, reference):
    """Any argument below 0 or above 1 raises `ValueError`.

    Check all three arguments, on both sides.

    zh: 任何一个参数小于 0 或大于 1，都会抛出 `ValueError`。

    三个参数的上下界都要检查。
    """
    valid = [0.4, 0.7, 0.6]
    check(student, reference, *valid)
    for position in range(3):
        for value in (-0.01, 1.01):
            with pytest.raises(ValueError):
                student.posterior_probability(*valid[:position], value, *valid[position + 1 :])


@pytest.mark.points(1)
def test_impossible_result(student, reference):
    """A test that can never be positive raises `ValueError`.

    Check the denominator before dividing.

    zh: 检测不可能为阳性时，会抛出 `ValueError`。

    做除法之前请先检查分母。
    """
    check(student, reference, 0.15, 0.55, 0.95)
    for arguments in ((0, 0.7, 1), (0.4, 0, 1), (1, 0, 0.6)):
        with pytest.raises(ValueError):
            student.posterior_probability(*arguments)
