"""Every correct prediction is counted as a true positive. A case where both lists say 0 is a true
negative; a true positive needs both to be 1.

zh: 所有判对的样本都被算成了真正例。两个列表都是 0 的样本是真负例；两者都是 1 才是真正例。
"""


def confusion_counts(pred, real):
    pairs = list(zip(pred, real))
    return sum(p == r for p, r in pairs), pairs.count((1, 0)), pairs.count((0, 1))
