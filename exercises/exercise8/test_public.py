import pandas as pd
import pytest

from exercises.checks import about, in_order, plain

SALARIES = [48670, 57320, 38150, 41290, 53160, 500000]


@pytest.mark.points(1)
def test_mean(student):
    """An outlier pulls the mean.

    zh: 异常值会拉动均值。
    """
    assert plain(student.mean_of(SALARIES[:5])) == about(47718)
    assert plain(student.mean_of(SALARIES)) == about(123098.3333)


@pytest.mark.points(0.5)
def test_median(student):
    """An outlier hardly moves the median.

    zh: 异常值几乎不影响中位数。
    """
    assert plain(student.median_of(SALARIES[:5])) == about(48670)
    assert plain(student.median_of(SALARIES)) == about(50915)


@pytest.mark.points(0.5)
def test_modes(student):
    """`modes_of` lists every most frequent value.

    zh: `modes_of` 列出所有出现次数最多的值。
    """
    assert in_order(student.modes_of([5, 7, 5])) == [5]
    assert in_order(student.modes_of([1, 2, 2, 3, 3])) == [2, 3]


@pytest.mark.points(1)
def test_column_median(student):
    """`column_median` uses the column that it is asked for.

    zh: `column_median` 使用指定的那一列。
    """
    table = pd.DataFrame({"years": [3, 7, 1, 2, 6, 21], "salary": SALARIES})
    assert plain(student.column_median(table, "salary")) == about(50915)
    assert plain(student.column_median(table, "years")) == about(4.5)
