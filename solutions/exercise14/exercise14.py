def accuracy_of(pred, real):
    return sum(guess == truth for guess, truth in zip(pred, real)) / len(real)


def confusion_table(pred, real, classes):
    pairs = list(zip(real, pred))
    return [[pairs.count((truth, guess)) for guess in classes] for truth in classes]


def f1_of(pred, real, positive):
    hits = list(zip(pred, real)).count((positive, positive))
    if hits == 0:
        return 0.0
    precise, complete = hits / pred.count(positive), hits / real.count(positive)
    return 2 * precise * complete / (precise + complete)
