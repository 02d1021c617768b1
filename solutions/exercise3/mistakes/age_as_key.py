"""Your function goes wrong when two people have the same age. Looking a point up by its age finds
only one of them; keep track of positions or whole rows instead.

zh: 两个人年龄相同时，你的函数就会出错。按年龄查找只能找到其中一个人；请改用下标，或者整行一起处理。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    by_age = {row[0]: row for row in zip(ages.flat, net_worths.flat, errors.flat)}
    return sorted(by_age.values(), key=lambda row: row[2])[: len(ages) * 9 // 10]
