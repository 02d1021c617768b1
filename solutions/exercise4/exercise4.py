def confusion_counts(pred, real):
    pairs = list(zip(pred, real))
    return pairs.count((1, 1)), pairs.count((1, 0)), pairs.count((0, 1))


def precision(pred, real):
    tp, fp, _ = confusion_counts(pred, real)
    return tp / (tp + fp) if tp + fp else 0.0


def recall(pred, real):
    tp, _, fn = confusion_counts(pred, real)
    return tp / (tp + fn) if tp + fn else 0.0
