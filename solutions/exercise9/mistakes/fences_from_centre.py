"""Your fences are measured from the centre of the data. They start at the quartiles:
Q1 − 1.5·IQR and Q3 + 1.5·IQR.

zh: 你的界限是从数据中心量起的。界限应从四分位数量起：Q1 − 1.5·IQR 和 Q3 + 1.5·IQR。
"""


def iqr_outliers(values):
    centre, reach = statistics.median(values), 1.5 * interquartile_range(values)
    return [value for value in values if abs(value - centre) > reach]
