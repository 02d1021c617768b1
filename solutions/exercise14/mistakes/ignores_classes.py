"""Your table does not follow `classes`. That list gives the order of the rows and columns, and may
name a class that never occurs.

zh: 你的矩阵没有按照 `classes` 排列。这个列表规定了行和列的顺序，其中还可能有从未出现的类别。
"""

_table = confusion_table


def confusion_table(pred, real, classes):
    return _table(pred, real, sorted({*pred, *real}))
