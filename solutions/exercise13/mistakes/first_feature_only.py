"""Only the first feature is ever chosen. Try every column, and return only after all have been
compared; check how far your `return` is indented.

zh: 你总是只选第一个特征。请尝试每一列，全部比较完之后再返回；检查一下 `return` 的缩进。
"""

_best_split = best_split


def best_split(rows, labels):
    return _best_split([row[:1] for row in rows], labels)
