from exercises.exercise3.helpers import columns, errors_are_residuals, points_of, rows_of

AGES = list(range(21, 31))
ONE_FAR_ABOVE = columns(AGES, [1, -2, 3, 90, -4, 5, -6, 7, -8, 9])
ONE_FAR_BELOW = columns(AGES, [9, -8, 7, -6, 5, -4, 3, -80, -2, 1])


def ages_dropped(result):
    kept = [age for age, _ in points_of(rows_of(result))]
    return [age for age in AGES if age not in kept]


def test_count(student):
    """Nine tenths of the points remain.

    zh: 保留十分之九的点。
    """
    twenty = columns(range(21, 41), [size * (-1) ** size for size in range(1, 21)])
    assert len(rows_of(student.outlierCleaner(*ONE_FAR_ABOVE))) == 9
    assert len(rows_of(student.outlierCleaner(*twenty))) == 18


def test_outlier_is_dropped(student):
    """Of ten points, the one far from its prediction is dropped.

    The lists compared are the ages of the dropped points.

    zh: 十个点中，远离预测值的那个被去掉。

    这里比较的是被去掉的点的年龄。
    """
    assert ages_dropped(student.outlierCleaner(*ONE_FAR_ABOVE)) == [24]
    assert ages_dropped(student.outlierCleaner(*ONE_FAR_BELOW)) == [28]


def test_rows(student):
    """Each row is `(age, net_worth, error)`.

    The error is that point's absolute, squared or signed residual.

    zh: 每行都是 `(age, net_worth, error)`。

    error 是该点残差的绝对值、平方或带符号的残差。
    """
    for arguments in (ONE_FAR_ABOVE, ONE_FAR_BELOW):
        rows = rows_of(student.outlierCleaner(*arguments))
        assert errors_are_residuals(rows, arguments), "The rows do not fit. 各行与数据不符。"
