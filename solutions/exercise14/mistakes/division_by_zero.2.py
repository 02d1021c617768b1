_f1 = f1_of


def f1_of(pred, real, positive):
    return _f1(pred, real, positive) or float("nan")
