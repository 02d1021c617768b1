import numpy as np
import pandas as pd
import pytest

from exercises.checks import about, in_order, plain


@pytest.mark.points(1)
def test_mean(student, rng):
    """The mean of any list is right, fraction and all.

    zh: 任意列表的均值都正确，小数部分也不丢。
    """
    for values in ([-7], [3, 3, 4], rng.normal(0, 9, 14).tolist()):
        assert plain(student.mean_of(values)) == about(np.mean(values))


@pytest.mark.points(1.5)
def test_median(student, rng):
    """The median is right for lists of odd and of even length.

    Sort first, and keep repeated values.

    zh: 列表长度为奇数或偶数时，中位数都正确。

    请先排序，重复的值也要保留。
    """
    for values in ([6], [9, 2], [8, 1, 30, 1, 4, 1, 1], rng.normal(0, 9, 12).tolist()):
        assert plain(student.median_of(values)) == about(np.median(values))


@pytest.mark.points(1.5)
def test_modes(student):
    """There may be one mode or several.

    If no value repeats, every value is a mode.

    zh: 众数可能有一个，也可能有多个。

    如果没有重复的值，那么每个值都是众数。
    """
    assert in_order(student.modes_of([4, 9, 4, -2, 9, 9, 0])) == [9]
    assert in_order(student.modes_of([2.5, -1, 8, -1, 2.5, 6, 8])) == [-1, 2.5, 8]
    assert in_order(student.modes_of([12, 10, 11])) == [10, 11, 12]


@pytest.mark.points(1)
def test_empty_cells(student):
    """`column_median` leaves out the empty cells of its own column.

    An empty cell is not a zero, and a gap in another column does not spoil a row.

    zh: `column_median` 不计本列的空单元格。

    空单元格不等于零；其他列有空缺，也不影响这一行。
    """
    table = pd.DataFrame(
        {
            "town": list("abcdefg"),
            "rent": [900, None, 640, 1200, None, 710, 1500],
            "rooms": [None, 1, 2, 5, 3, 8, 7],
        }
    )
    assert plain(student.column_median(table, "rent")) == about(900)
    assert plain(student.column_median(table, "rooms")) == about(4)


@pytest.mark.points(2)
def test_median_salary(student, reference):
    """`median_salary` is the median salary in salaries.csv.

    Some salaries are missing from the file: leave those out.

    zh: `median_salary` 是 salaries.csv 中薪水的中位数。

    文件里有些薪水是空缺的，请不要计入。
    """
    assert plain(student.median_salary) == about(reference.median_salary)
