def precision(pred, real):
    tp, fp, _ = confusion_counts(pred, real)
    return tp / (tp + fp) if tp + fp else 1.0


def recall(pred, real):
    tp, _, fn = confusion_counts(pred, real)
    return tp / (tp + fn) if tp + fn else 1.0
