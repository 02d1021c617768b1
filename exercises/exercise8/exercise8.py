def mean_of(values):
    """Return the mean of a non-empty list of numbers.

    返回非空数值列表的均值。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def median_of(values):
    """Return the middle value by size, or the mean of the middle two.

    返回按大小排在正中间的值；个数为偶数时，返回中间两个值的平均数。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def modes_of(values):
    """Return a list of all the most frequent values, each once.

    返回所有出现次数最多的值组成的列表，每个值只列一次。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def column_median(table, column):
    """Return the median of one column of a pandas DataFrame, leaving out its empty cells.

    返回 pandas DataFrame 中某一列的中位数，不计该列的空单元格。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


# The median of the salary column of salaries.csv. salaries.csv 中 salary 列的中位数。
median_salary = None
