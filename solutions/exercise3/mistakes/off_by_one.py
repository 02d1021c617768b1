"""You keep one point too many or too few. A slice `rows[:k]` holds exactly k rows, so the count
needs no `+ 1` or `- 1`: of 10 points, 9 remain.

zh: 你多留或少留了一个点。切片 `rows[:k]` 恰好包含 k 行，所以个数不需要 `+ 1` 或 `- 1`：
10 个点应保留 9 个。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: row[2])
    return rows[: len(rows) * 9 // 10 - 1]
