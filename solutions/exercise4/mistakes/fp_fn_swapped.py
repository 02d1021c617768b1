"""False positives and false negatives have changed places. The second word names the prediction: a
false positive is predicted 1 but really 0. The order is `(tp, fp, fn)`.

zh: 假正例和假负例弄反了。“正”“负”指的是预测结果：假正例是预测为 1 而实际为 0 的样本。
返回的顺序是 `(tp, fp, fn)`。
"""


def confusion_counts(pred, real):
    pairs = list(zip(pred, real))
    return pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))
