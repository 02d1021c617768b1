"""A denominator of zero is not handled. It arises when nothing is predicted as 1 (precision) or
nothing is really 1 (recall). Check for it before dividing, and return 0.0.

zh: 没有处理分母为零的情况。没有样本被预测为 1（精确率），或没有样本实际为 1（召回率）时，
分母就是零。请先检查再做除法，此时返回 0.0。
"""


def precision(pred, real):
    tp, fp, _ = confusion_counts(pred, real)
    return tp / (tp + fp)


def recall(pred, real):
    tp, _, fn = confusion_counts(pred, real)
    return tp / (tp + fn)
