"""You find the right place to split, but your threshold is the first value of the right side. A
value equal to the threshold goes left: compare with `<=`.

zh: 划分的位置找对了，但你的阈值是右侧的第一个值。等于阈值的值应分到左侧：请用 `<=` 比较。
"""

_best_split = best_split


def best_split(rows, labels):
    feature, threshold = _best_split(rows, labels)
    return feature, min(row[feature] for row in rows if row[feature] > threshold)
