"""You subtract the first value from the last, but the list is not sorted. Use `max` and `min`.

zh: 你用最后一个值减去了第一个值，但列表并没有排序。请使用 `max` 和 `min`。
"""


def value_range(values):
    return values[-1] - values[0]
