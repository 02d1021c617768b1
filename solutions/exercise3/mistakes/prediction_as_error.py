"""The right points remain, but the third value of each row is not its error; it may be the
prediction. Put the residual there: how far the prediction is from the net worth.

zh: 保留的点是对的，但每行的第三个值不是误差，可能是预测值。这里应当放残差，即预测值与净资产之差。
"""


def outlierCleaner(predictions, ages, net_worths):
    errors = predictions
    rows = sorted(
        zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: abs(row[2] - row[1])
    )
    return rows[: len(rows) * 9 // 10]
