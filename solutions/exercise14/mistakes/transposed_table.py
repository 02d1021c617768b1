"""Your rows and columns have changed places. Here a row is the real class, and a column the
predicted one, so each row adds up to the number of cases that really are in its class.

zh: 行和列弄反了。本题中行是实际类别，列是预测类别，所以每行之和等于实际属于该类的样本数。
"""


def confusion_table(pred, real, classes):
    pairs = list(zip(pred, real))
    return [[pairs.count((row, column)) for column in classes] for row in classes]
