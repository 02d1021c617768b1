# Write these without scikit-learn. 请不要使用 scikit-learn。


def accuracy_of(pred, real):
    """Return the share of the predictions that are right, from 0 to 1.

    返回预测正确的比例，取值在 0 到 1 之间。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def confusion_table(pred, real, classes):
    """Return a table whose [i][j] counts the cases really classes[i] and predicted classes[j].

    返回混淆矩阵：[i][j] 是实际为 classes[i] 而被预测为 classes[j] 的样本数。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def f1_of(pred, real, positive):
    """Return the harmonic mean of precision and recall for the class positive.

    Return 0.0 if that class has no true positive.

    返回类别 positive 的精确率与召回率的调和平均数；如果没有真正例，返回 0.0。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
