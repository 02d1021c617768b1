"""You keep the points with the largest errors, which are the outliers. Check the direction of
your sort and which end you cut off: the smallest errors should remain.

zh: 你留下的是误差最大的点，而它们正是异常值。请检查排序的方向和截掉的是哪一端：
应当保留误差最小的点。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: -row[2])
    return rows[: len(rows) * 9 // 10]
