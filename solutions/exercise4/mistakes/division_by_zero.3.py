def precision(pred, real):
    tp, fp, fn = confusion_counts(pred, real)
    return tp / (tp + fp) if tp + fn else 0.0


def recall(pred, real):
    tp, fp, fn = confusion_counts(pred, real)
    return tp / (tp + fn) if tp + fp else 0.0
