"""The errors are sorted on their own, so they no longer belong to the ages and net worths beside
them. Build the rows first and sort whole rows, or reorder all three with one `argsort`.

zh: 误差被单独排了序，和同一行的年龄、净资产对不上了。请先组装好各行再整行排序，
或者用同一个 `argsort` 的结果重排三列。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = sorted(abs(predictions - net_worths).flat)
    return list(zip(ages.flat, net_worths.flat, errors))[: len(ages) * 9 // 10]
