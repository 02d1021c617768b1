def confusion_counts(pred, real):
    """Return (tp, fp, fn): the numbers of true positives, false positives and false negatives.

    pred and real are lists of 0 and 1, of the same length.

    返回 (tp, fp, fn)，即真正例、假正例和假负例的个数。pred 和 real 是由 0 和 1 组成的等长列表。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def precision(pred, real):
    """Return the share of the predicted 1s that are really 1, or 0.0 if none was predicted.

    返回预测为 1 的样本中实际为 1 的比例；如果没有样本被预测为 1，返回 0.0。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def recall(pred, real):
    """Return the share of the real 1s that were predicted as 1, or 0.0 if there is none.

    返回实际为 1 的样本中被预测为 1 的比例；如果没有样本实际为 1，返回 0.0。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
