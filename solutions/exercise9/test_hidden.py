from functools import partial

import numpy as np
import pytest

from exercises.checks import about, in_order, plain


def halves(values, with_middle):
    size = (len(values) + with_middle) // 2
    return np.median(sorted(values)[:size]), np.median(sorted(values)[-size:])


def by_position(values):
    return sorted(values)[len(values) // 4], sorted(values)[3 * len(values) // 4]


NUMPY_METHODS = [
    *("inverted_cdf", "averaged_inverted_cdf", "closest_observation", "interpolated_inverted_cdf"),
    *("hazen", "weibull", "linear", "median_unbiased", "normal_unbiased"),
    *("lower", "higher", "midpoint", "nearest"),
]
CONVENTIONS = [
    partial(halves, with_middle=False),
    partial(halves, with_middle=True),
    by_position,
    *(partial(np.percentile, q=[25, 75], method=method) for method in NUMPY_METHODS),
]


@pytest.fixture
def lists(rng):
    """One list for each remainder of the length by four, as quartiles treat those differently."""
    return [(rng.exponential(20, size) - 15).round(2).tolist() for size in (4, 9, 14, 19)]


@pytest.mark.points(0.5)
def test_range(student, lists):
    """The range is right for unsorted and negative values.

    zh: 数据无序或含有负数时，极差也正确。
    """
    for values in (*lists, [-8, -3, -20, -5], [4000, 1200, 2500, 1900]):
        assert plain(student.value_range(values)) == about(np.ptp(values))


@pytest.mark.points(1.5)
def test_interquartile_range(student, lists):
    """The IQR follows one usual definition, for lists of any length.

    Sort the values before you look for the quartiles.

    zh: 对任意长度的列表，四分位距都符合同一种常用的定义。

    找四分位数之前，请先排序。
    """
    answers = [plain(student.interquartile_range(values)) for values in lists]
    accepted = [about([np.ptp(rule(values)) for values in lists]) for rule in CONVENTIONS]
    assert answers in accepted


@pytest.mark.points(1.5)
def test_outliers(student, rng):
    """Outliers are found on both sides, and a value on a fence is not one.

    The fences are Q1 − 1.5·IQR and Q3 + 1.5·IQR. List an outlier as often as it occurs.

    zh: 两侧的异常值都能找到，恰好落在界限上的值不算。

    界限是 Q1 − 1.5·IQR 和 Q3 + 1.5·IQR。异常值出现几次就列几次。
    """
    middle = [20] * 5 + [21, 22, 25] + [28] * 5  # the fences are 8 and 40, by every convention
    for outliers in ([7.9, 40.1], [-60, 55, 55], []):
        values = rng.permutation([*middle, 8, 40, *outliers]).tolist()
        assert in_order(student.iqr_outliers(values)) == outliers


@pytest.mark.points(0.5)
def test_mean_deviation(student, reference, lists):
    """The mean absolute deviation is right on skewed data.

    Measure from the mean, not from the median.

    zh: 数据偏斜时，平均绝对偏差也正确。

    距离要从均值量起，而不是中位数。
    """
    for values in lists:
        assert plain(student.mean_deviation(values)) == about(reference.mean_deviation(values))


@pytest.mark.points(1.5)
def test_variance(student, lists):
    """The variance is right with and without Bessel's correction.

    zh: 无论是否做贝塞尔校正，方差都正确。
    """
    for values in (*lists[:2], [6, 6, 6, 6]):
        assert plain(student.variance_of(values)) == about(np.var(values))
        assert plain(student.variance_of(values, sample=True)) == about(np.var(values, ddof=1))


@pytest.mark.points(1.5)
def test_standard_deviation(student, lists):
    """The standard deviation is right with and without Bessel's correction.

    zh: 无论是否做贝塞尔校正，标准差都正确。
    """
    for values in lists[2:]:
        assert plain(student.standard_deviation(values)) == about(np.std(values))
        corrected = plain(student.standard_deviation(values, sample=True))
        assert corrected == about(np.std(values, ddof=1))
