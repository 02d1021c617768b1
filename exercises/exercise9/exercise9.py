def value_range(values):
    """Return the largest value minus the smallest.

    返回极差，即最大值减最小值。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def interquartile_range(values):
    """Return Q3 - Q1, by any usual definition of the quartiles.

    返回四分位距 Q3 - Q1。四分位数可以用任何一种常用的定义。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def iqr_outliers(values):
    """Return a list of the values more than 1.5 * IQR below Q1 or above Q3.

    返回比 Q1 低或比 Q3 高超过 1.5 * IQR 的值组成的列表。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def mean_deviation(values):
    """Return the mean distance of the values from their mean.

    返回平均绝对偏差，即各值到均值的平均距离。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def variance_of(values, sample=False):
    """Return the sum of squared deviations from the mean over n, or over n - 1 for a sample.

    返回方差：各值与均值之差的平方和除以 n；sample 为真时除以 n - 1。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def standard_deviation(values, sample=False):
    """Return the square root of the variance.

    返回标准差，即方差的平方根。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
