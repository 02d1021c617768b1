"""Precision and recall have changed places. Precision judges the predicted 1s, so it divides by
tp + fp. Recall judges the real 1s, so it divides by tp + fn.

zh: 精确率和召回率弄反了。精确率考察预测为 1 的样本，分母是 tp + fp；
召回率考察实际为 1 的样本，分母是 tp + fn。
"""


def precision(pred, real):
    tp, _, fn = confusion_counts(pred, real)
    return tp / (tp + fn) if tp + fn else 0.0


def recall(pred, real):
    tp, fp, _ = confusion_counts(pred, real)
    return tp / (tp + fp) if tp + fp else 0.0
