"""Every seed gives the same result, so either nothing is shuffled or `seed` is not used. Data often
comes sorted, and an unshuffled test set then holds only one kind of case.

zh: 不论种子是多少，结果都一样：要么没有打乱，要么没有用到 `seed`。
数据常常是排过序的，不打乱的话，测试集里就只有一类样本。
"""


def shuffled(items, seed):
    return list(items)
