"""Each mode is listed as often as it occurs. Go through the distinct values, so that each appears
once.

zh: 每个众数出现几次就被列了几次。请遍历不重复的值，让每个众数只出现一次。
"""


def modes_of(values):
    highest = max(map(values.count, values))
    return [value for value in values if values.count(value) == highest]
