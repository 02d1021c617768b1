"""Your rows do not start with a person's age and net worth. Each row is `(age, net_worth, error)`,
in that order, with the real net worth rather than the prediction.

zh: 你返回的各行不是以某个人的年龄和净资产开头的。每行应当依次是 `(age, net_worth, error)`，
其中净资产是真实值，不是预测值。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    return sorted(zip(errors.flat, ages.flat, net_worths.flat))[: len(ages) * 9 // 10]
