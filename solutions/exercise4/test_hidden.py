import pytest

from exercises.checks import about, plain


def cases(rng, tp=0, fp=0, fn=0, tn=0):
    """`pred` and `real` with these counts, shuffled."""
    pairs = [(1, 1)] * tp + [(1, 0)] * fp + [(0, 1)] * fn + [(0, 0)] * tn
    return rng.permutation(pairs).T.tolist()


@pytest.mark.points(2)
def test_counts(student, rng):
    """`confusion_counts` tells the four kinds of case apart.

    A false positive is predicted 1 but really 0. True negatives are not counted.

    zh: `confusion_counts` 能分清四种情况。

    假正例是预测为 1 而实际为 0 的样本。真负例不计入。
    """
    assert plain(student.confusion_counts(*cases(rng, 7, 4, 9, 13))) == [7, 4, 9]
    assert plain(student.confusion_counts(*cases(rng, 11, 8, 3))) == [11, 8, 3]


@pytest.mark.points(1)
def test_counts_of_zero(student, rng):
    """`confusion_counts` works when some kinds of case never occur.

    zh: 某些情况从未出现时，`confusion_counts` 也能算对。
    """
    assert plain(student.confusion_counts(*cases(rng, tn=6))) == [0, 0, 0]
    assert plain(student.confusion_counts(*cases(rng, tp=1))) == [1, 0, 0]
    assert plain(student.confusion_counts(*cases(rng, fp=2, fn=5))) == [0, 2, 5]


@pytest.mark.points(1)
def test_precision(student, rng):
    """`precision` is right on other lists.

    zh: `precision` 在其他列表上也正确。
    """
    assert plain(student.precision(*cases(rng, 7, 4, 9, 13))) == about(7 / 11)
    assert plain(student.precision(*cases(rng, tp=1, fn=6))) == about(1)


@pytest.mark.points(1)
def test_precision_of_zero(student, rng):
    """`precision` is 0.0 when no 1 is predicted correctly, and only then.

    With no predicted 1 at all, the denominator is zero.

    zh: 当且仅当没有判对任何正例时，`precision` 为 0.0。

    如果没有样本被预测为 1，分母就是零。
    """
    assert plain(student.precision(*cases(rng, fn=4, tn=3))) == about(0)
    assert plain(student.precision(*cases(rng, tn=5))) == about(0)
    assert plain(student.precision(*cases(rng, fp=3, tn=4))) == about(0)
    assert plain(student.precision(*cases(rng, tp=3, fp=3))) == about(1 / 2)


@pytest.mark.points(1)
def test_recall(student, rng):
    """`recall` is right on other lists.

    zh: `recall` 在其他列表上也正确。
    """
    assert plain(student.recall(*cases(rng, 8, 5, 9, 12))) == about(8 / 17)
    assert plain(student.recall(*cases(rng, tp=1, fp=6))) == about(1)


@pytest.mark.points(1)
def test_recall_of_zero(student, rng):
    """`recall` is 0.0 when no real 1 is found, and only then.

    With no real 1 at all, the denominator is zero.

    zh: 当且仅当没有找出任何正例时，`recall` 为 0.0。

    如果没有样本实际为 1，分母就是零。
    """
    assert plain(student.recall(*cases(rng, fp=4, tn=3))) == about(0)
    assert plain(student.recall(*cases(rng, tn=5))) == about(0)
    assert plain(student.recall(*cases(rng, fn=3, tn=4))) == about(0)
    assert plain(student.recall(*cases(rng, tp=3, fn=3))) == about(1 / 2)
