"""The number of points that you keep or drop is fixed, so it suits only one size of input. Work
it out from `len(ages)`.

zh: 保留或去掉的点数被写成了固定值，只适用于某一种数据量。请根据 `len(ages)` 算出来。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: row[2])
    return rows[:81]
