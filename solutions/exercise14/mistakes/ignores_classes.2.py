_table = confusion_table


def confusion_table(pred, real, classes):
    return _table(pred, real, sorted(classes))
