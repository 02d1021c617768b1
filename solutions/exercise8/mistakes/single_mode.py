"""You return only one mode, but several values can share the highest count. Find that count first,
then list every value that has it.

zh: 你只返回了一个众数，但可能有多个值的出现次数并列最多。请先找出最大次数，再列出所有达到它的值。
"""


def modes_of(values):
    return [max(values, key=values.count)]
