"""Your residual involves the age. Age is the model's input; what it predicts is net worth, so the
residual is the difference between `predictions` and `net_worths`.

zh: 你在残差里用到了年龄。年龄是模型的输入，模型预测的是净资产，
所以残差是 `predictions` 与 `net_worths` 之差。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - ages)
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: row[2])
    return rows[: len(rows) * 9 // 10]
