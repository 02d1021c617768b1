def confusion_counts(pred, real):
    tp = fp = fn = 0
    for i in range(len(pred)):
        if pred[i] and real[i]:
            tp += 1
        elif pred[i]:
            fp += 1
        elif real[i]:
            fn += 1
    return [tp, fp, fn]


def share(part, rest):
    try:
        return part / (part + rest)
    except ZeroDivisionError:
        return 0


def precision(pred, real):
    counts = confusion_counts(pred, real)
    return share(counts[0], counts[1])


def recall(pred, real):
    counts = confusion_counts(pred, real)
    return share(counts[0], counts[2])
