"""Accuracy is a share between 0 and 1, not a count or a percentage. Divide the number of right
predictions by the number of cases.

zh: 准确率是 0 到 1 之间的比例，不是个数，也不是百分数。请用预测正确的个数除以样本总数。
"""


def accuracy_of(pred, real):
    return sum(guess == truth for guess, truth in zip(pred, real))
