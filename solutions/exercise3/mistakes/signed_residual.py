"""The points are ranked by their signed residual, so outliers on one side of the line look like
the best points of all and stay. Rank by the absolute or the squared residual.

zh: 你按带符号的残差排序，于是直线某一侧的异常值反而被当成最好的点留了下来。
请按残差的绝对值或平方排序。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = predictions - net_worths
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: row[2])
    return rows[: len(rows) * 9 // 10]
