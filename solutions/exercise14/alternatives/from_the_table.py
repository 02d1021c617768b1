def confusion_table(pred, real, classes):
    table = [[0] * len(classes) for _ in classes]
    for i in range(len(real)):
        table[classes.index(real[i])][classes.index(pred[i])] += 1
    return table


def accuracy_of(pred, real):
    table = confusion_table(pred, real, list(set(pred + real)))
    return sum(row[i] for i, row in enumerate(table)) / len(real)


def f1_of(pred, real, positive):
    flags = [[label == positive for label in labels] for labels in (pred, real)]
    (tp, fn), (fp, _) = confusion_table(*flags, [True, False])
    return tp / (tp + (fp + fn) / 2) if tp else 0
