def accuracy_of(pred, real):
    return 100 * sum(guess == truth for guess, truth in zip(pred, real)) / len(real)
