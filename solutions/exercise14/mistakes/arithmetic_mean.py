"""You take the ordinary mean of precision and recall. F1 is their harmonic mean, which stays low
unless both are high.

zh: 你取的是精确率和召回率的算术平均。F1 是它们的调和平均，只有两者都高时它才高。
"""


def f1_of(pred, real, positive):
    hits = list(zip(pred, real)).count((positive, positive))
    return hits and (hits / pred.count(positive) + hits / real.count(positive)) / 2
