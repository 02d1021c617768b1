import pytest

from exercises.checks import about, in_order, plain

pytestmark = pytest.mark.points(0.5)

VALUES = [2, 4, 4, 4, 5, 5, 7, 9]
# Values repeat around the quartiles, so that every definition gives the same ones.
NARROW = [1, 3, 3, 3, 4, 5, 5, 5, 7]
WIDE = [2, 10, 10, 10, 12, 20, 20, 20, 90]


def test_range(student):
    """`value_range` spans the smallest value to the largest.

    zh: `value_range` 是最小值到最大值的跨度。
    """
    assert plain(student.value_range(VALUES)) == about(7)
    assert plain(student.value_range(WIDE)) == about(88)


def test_interquartile_range(student):
    """`interquartile_range` spans the middle half.

    zh: `interquartile_range` 是中间一半数据的跨度。
    """
    assert plain(student.interquartile_range(NARROW)) == about(2)
    assert plain(student.interquartile_range(WIDE)) == about(10)


def test_outliers(student):
    """`iqr_outliers` lists the values beyond the fences, if any.

    zh: `iqr_outliers` 列出界限之外的值（如果有的话）。
    """
    assert in_order(student.iqr_outliers(WIDE)) == [90]
    assert in_order(student.iqr_outliers(NARROW)) == []


def test_mean_deviation(student):
    """`mean_deviation` is the mean distance from the mean.

    zh: `mean_deviation` 是到均值的平均距离。
    """
    assert plain(student.mean_deviation(VALUES)) == about(1.5)
    assert plain(student.mean_deviation([1, 1, 1, 9])) == about(3)


def test_variance(student):
    """`variance_of` divides by n, or by n − 1 for a sample.

    zh: `variance_of` 除以 n；对样本则除以 n − 1。
    """
    assert plain(student.variance_of(VALUES)) == about(4)
    assert plain(student.variance_of(VALUES, sample=True)) == about(32 / 7)


def test_standard_deviation(student):
    """`standard_deviation` is the square root of the variance.

    zh: `standard_deviation` 是方差的平方根。
    """
    assert plain(student.standard_deviation(VALUES)) == about(2)
    assert plain(student.standard_deviation(VALUES, sample=True)) == about(2.1380899)
