"""You take the middle of the list as it was given. The median is the middle by size, so sort first.
`sorted(values)` returns a new list: keep its result.

zh: 你直接取了原列表的中间位置。中位数是按大小排在中间的值，所以要先排序。
`sorted(values)` 返回的是新列表，记得保存它的结果。
"""


def median_of(values):
    return (values[(len(values) - 1) // 2] + values[len(values) // 2]) / 2
