"""All your rows are the same. `[[0] * n] * n` repeats one list n times, so a change to one row
shows in every row. Make a new list for each row, with a comprehension.

zh: 你的每一行都一样。`[[0] * n] * n` 只是把同一个列表重复了 n 次，改动一行就等于改动所有行。
请用列表推导式为每一行新建一个列表。
"""


def confusion_table(pred, real, classes):
    return [[pred.count(label) for label in classes]] * len(classes)
