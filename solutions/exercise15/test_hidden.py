import pytest

from exercises.checks import about, plain


@pytest.fixture
def models(rng):
    """`(pred, real)` for a good model, a biased one, a perfect one and a terrible one."""
    real = rng.normal(20, 6, 15)
    noise = rng.normal(0, 2, 15)
    return [(real + noise, real), (real + noise + 9, real), (real, real), (-real[:2], real[:2])]


@pytest.mark.points(1.5)
def test_mae(student, reference, models):
    """The MAE is right for good and bad models.

    Errors of opposite sign must not cancel.

    zh: 无论模型好坏，MAE 都正确。

    正负误差不能互相抵消。
    """
    for model in models:
        assert plain(student.mae_of(*model)) == about(reference.mae_of(*model))


@pytest.mark.points(1.5)
def test_mse(student, reference, models):
    """The MSE is right for good and bad models.

    Divide by n, not by 2n, and take no square root.

    zh: 无论模型好坏，MSE 都正确。

    除以 n 而不是 2n，也不要开平方。
    """
    for model in models:
        assert plain(student.mse_of(*model)) == about(reference.mse_of(*model))


@pytest.mark.points(2)
def test_r2(student, reference, models):
    """R² is 1 for a perfect model, and negative for one that is worse than the mean.

    The denominator depends only on `real`.

    zh: 完美模型的 R² 为 1，不如均值的模型 R² 为负。

    分母只与 `real` 有关。
    """
    for model in models:
        assert plain(student.r2_of(*model)) == about(reference.r2_of(*model))


@pytest.mark.points(2)
def test_explained_variance(student, reference, models):
    """Explained variance is right for good, biased and bad models.

    Use the variance of the residuals, and the same kind of variance above and below the line.

    zh: 对好的、有偏的和差的模型，可解释方差都正确。

    请使用残差的方差，且分子和分母要用同一种方差。
    """
    for model in models:
        expected = reference.explained_variance_of(*model)
        assert plain(student.explained_variance_of(*model)) == about(expected)
