"""A value exactly on a fence is counted as an outlier. It must lie more than 1.5·IQR from its
quartile, so compare with `<` and `>`.

zh: 恰好落在界限上的值被算成了异常值。异常值与四分位数的距离必须超过 1.5·IQR，
所以要用 `<` 和 `>` 比较。
"""


def iqr_outliers(values):
    q1, q3 = quartiles(values)
    reach = 1.5 * (q3 - q1)
    return [value for value in values if not q1 - reach < value < q3 + reach]
